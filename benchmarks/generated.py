"""Text of any size. Its words follow Zipf's law with no last rank, so its vocabulary never stops growing."""

import numpy as np

_LETTERS = np.frombuffer(b"etaoinshrdlucmfwypvbgkqjxz", np.uint8)


def generated_block(random: np.random.Generator, words: int = 1_000_000) -> bytes:
    """Zipf and Mandelbrot's law, fitted so that 8 million tokens hold about 200,000 words, as English does."""
    ranks = np.minimum(30 * (random.random(words) ** (-1 / 0.55) - 1), 2e15).astype(np.int64)
    digits = ranks[:, None] // 26 ** np.arange(11)
    letters = np.where((digits > 0) | (np.arange(11) == 0), _LETTERS[digits % 26], 0)
    endings = _LETTERS[ranks[:, None] * (3, 7, 11) % 26]
    gaps = np.where(random.random(words) < 1 / 20, ord("\n"), ord(" "))
    table = np.column_stack([letters, endings, gaps]).astype(np.uint8)
    return table[table > 0].tobytes()
