"""Speed and quality, as ratios to a peer in the same run. See docs/performance.md."""

from benchmarks.gensim_peer.client import make_importable

make_importable()
