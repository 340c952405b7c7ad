"""The Huffman tree of hierarchical softmax. Its V - 1 nodes are the first rows of the output matrix."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.intp]


@dataclass(frozen=True, eq=False)
class Tree:
    links: NDArray[np.int32]  # for each word, and then each node: 2 * its parent node + its side; -1 for the root
    depths: NDArray[np.int32]  # of each word

    @classmethod
    def of(cls, counts: NDArray[np.int64]) -> Tree:
        """Build the tree by Huffman's algorithm, in rounds.

        All nodes that are no heavier than the lightest pair can be paired at once.
        """
        words = len(counts)
        items = np.argsort(counts, kind="stable")
        weights, links = counts[items], np.full(2 * words - 1, -1, np.int32)
        rounds, nodes = [], 0
        while len(items) > 1:
            taken = int(np.searchsorted(weights, weights[0] + weights[1], "right")) // 2 * 2
            links[items[:taken]] = 2 * nodes + np.arange(taken)
            rounds.append(items[:taken].copy())
            items = np.concatenate([items[taken:], words + nodes + np.arange(taken // 2)])
            weights = np.concatenate([weights[taken:], weights[:taken:2] + weights[1:taken:2]])
            order, nodes = np.argsort(weights, kind="stable"), nodes + taken // 2
            items, weights = items[order], weights[order]
        depths = np.zeros(len(links), np.int32)
        for children in reversed(rounds):
            depths[children] = depths[words + links[children] // 2] + 1
        return cls(links, depths[:words])

    def climb(self, words: Indices) -> Iterator[tuple[Indices, NDArray[np.int32], NDArray[np.int32]]]:
        """Yield for each level, from the leaves up, the words that are still under way, their nodes and signs.

        A sign is +1 where the path takes a node's left side, whose chance is the sigmoid of the node's score.
        """
        which, links = np.arange(len(words)), self.links[words]
        while (under_way := links >= 0).any():
            which, (nodes, sides) = which[under_way], np.divmod(links[under_way], 2)
            yield which, nodes, 1 - 2 * sides
            links = self.links[len(self.depths) + nodes]

    def log_chances(
        self, nodes: NDArray[np.float32], hidden: NDArray[np.float32], words: Indices
    ) -> NDArray[np.float64]:
        """Return the log probability of each word, given its own row of `hidden`."""
        found = np.zeros(len(words))
        for which, rows, signs in self.climb(words):
            found[which] -= np.logaddexp(0, -signs * np.einsum("ij,ij->i", hidden[which], nodes[rows]))
        return found
