"""word2vec in plain float64 NumPy, with none of the kernel's code."""

import numpy as np


def step_loss(inputs, outputs, window, rows, labels, cbow):
    hidden = inputs[window].mean(axis=0, keepdims=True) if cbow else inputs[window]
    return np.logaddexp(0, -(hidden @ outputs[rows].T) * (2 * labels - 1)).sum()


def step(inputs, outputs, window, blocks, rate, cbow):
    """Learn, in place, each block of (output rows, labels) from one reading of the window. Returns the loss."""
    before, loss = inputs.copy(), 0.0
    hidden = before[window].mean(axis=0, keepdims=True) if cbow else before[window]
    for rows, labels in blocks:
        loss += step_loss(before, outputs, window, rows, labels, cbow)
        errors = rate * (labels - 1 / (1 + np.exp(-hidden @ outputs[rows].T)))
        np.add.at(inputs, window, errors @ outputs[rows])  # CBOW's one row goes, undivided, to every word
        np.add.at(outputs, rows, errors.T @ hidden)
    return loss


def splitmix(key, counter):
    bits = (key + counter * 0x9E3779B97F4A7C15) % 2**64
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB % 2**64
    return bits ^ bits >> 31


def below(bits, limit):
    return (bits >> 32) * limit >> 32


def replay(trainer, ids, counts, settings):
    """What the trainer should reach from its present weights: both matrices, and the mean loss.

    It takes the trainer's random numbers and order of jobs, but subsamples and windows the text as a whole.
    """
    inputs, outputs = (matrix.astype(np.float64) for matrix in trainer.matrices())
    seed, order, length = int(trainer.sampling.seed), trainer.schedule.order, trainer.schedule.job_length
    share, t, cbow = counts / counts.sum(), settings.sample, settings.arch == "cbow"
    chance = (np.sqrt(share / t) + 1) * t / share if t else np.ones(len(counts))
    loss = predictions = 0
    for job in range(jobs := settings.epochs * len(order)):
        epoch_key, key = splitmix(seed, -1 - job // len(order)), splitmix(seed, job)
        kept = [
            at
            for at, word in enumerate(ids)
            if word < 0 or (word < len(counts) and (splitmix(epoch_key, at) >> 33) / 2**31 < chance[word])
        ]
        words = [int(ids[at]) for at in kept]
        stretch = order[(job + below(epoch_key, len(order))) % len(order)]
        rate = settings.lr * (1 - (1 - 1e-4) * job / jobs)
        for number, index in enumerate(index for index, at in enumerate(kept) if at // length == stretch):
            reach = 1 + below(splitmix(key, -2 - settings.window - number), settings.window)
            window = _until_boundary(words[:index][::-1][:reach])[::-1] + _until_boundary(words[index + 1 :][:reach])
            if words[index] < 0 or not window:
                continue
            blocks = _blocks(trainer.sampling.noise, key, number, words[index], settings)
            for part in [window] if cbow else [window[at : at + 10] for at in range(0, len(window), 10)]:
                loss += step(inputs, outputs, part, blocks, rate, cbow)
            predictions += 1 if cbow else len(window)
    return inputs, outputs, loss / predictions


def _until_boundary(words):
    return words[: words.index(-1)] if -1 in words else words


def _blocks(noise, key, number, target, settings):
    cycle = 32 * (8 if settings.arch == "cbow" else 4)  # positions 32 apart within a cycle share their negatives
    position = settings.window + 1 + number // cycle * cycle + number % 32
    drawn = [(target, 1)]
    for negative in range(1, settings.negative + 1):
        bits = splitmix(key, position * 1024 + negative)
        column = below(bits, len(noise))
        drawn.append((column if bits % 2**32 < noise[column, 0] else int(noise[column, 1]), 0))
    size = int(np.ceil(len(drawn) / np.ceil(len(drawn) / 8)))
    blocks = [[pair for pair in drawn[at : at + size] if pair != (target, 0)] for at in range(0, len(drawn), size)]
    return [np.array(block).T for block in blocks if block]
