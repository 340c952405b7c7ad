"""Estimates with their 95% confidence intervals."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

Z_95 = 1.959964
_FALSE_DISCOVERIES = 0.05  # the share of the clear findings that may be chance


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


UNKNOWN = Estimate(math.nan, math.nan, math.nan)


def share(passed: NDArray[np.bool_], clusters: NDArray[np.integer]) -> Estimate:
    """Estimate a share with Wilson's interval, for as many independent trials as these are worth.

    Analogies that end in one pair pass or fail together. Taken as independent, they would give too narrow an interval.
    """
    if not len(passed):
        return UNKNOWN
    value = float(passed.mean())
    residuals = np.bincount(np.unique(clusters, return_inverse=True)[1], passed - value)
    variance = np.square(residuals).sum() / len(passed) ** 2
    trials = min(value * (1 - value) / variance, len(passed)) if variance > 1e-20 else len(residuals)
    low, high = wilson(value, trials)
    return Estimate(value, float(low), float(high))


def wilson(shares: ArrayLike, trials: ArrayLike) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Return the two ends of Wilson's interval for each share of so many independent trials."""
    shares, trials = np.asarray(shares), np.asarray(trials)
    middle = shares + Z_95**2 / (2 * trials)
    half = Z_95 * np.sqrt((shares * (1 - shares) + Z_95**2 / (4 * trials)) / trials)
    low, high = ((middle + side * half) / (1 + Z_95**2 / trials) for side in (-1, 1))
    return np.clip(low, 0, shares), np.clip(high, shares, 1)


def least_clear_z(scores: NDArray[np.floating]) -> float:
    """Return the least z-score that is unlikely to be chance among so many (Benjamini and Hochberg, 1995)."""
    from scipy.special import ndtr  # slow to import

    falling = np.sort(np.abs(scores))[::-1]
    passed = np.flatnonzero(2 * ndtr(-falling) <= _FALSE_DISCOVERIES * np.arange(1, len(falling) + 1) / len(falling))
    return float(falling[passed[-1]]) if len(passed) else np.inf


def ranks(values: NDArray[np.floating]) -> NDArray[np.float64]:
    """Rank values from 1. Equal ones share the mean of their ranks."""
    _, which, counts = np.unique(values, return_inverse=True, return_counts=True)
    return (np.cumsum(counts) - (counts - 1) / 2)[which]


def spearman(one: NDArray[np.floating], other: NDArray[np.floating]) -> Estimate:
    """Estimate Spearman's correlation, by Fisher's transformation with Bonett and Wright's standard error."""
    if len(one) < 2 or not np.ptp(one) or not np.ptp(other):
        return UNKNOWN
    rho = float(np.corrcoef(ranks(one), ranks(other))[0, 1])
    if len(one) < 4:
        return Estimate(rho, -1.0, 1.0)
    middle, half = math.atanh(rho * (1 - 1e-12)), Z_95 * math.sqrt((1 + rho**2 / 2) / (len(one) - 3))
    return Estimate(rho, math.tanh(middle - half), math.tanh(middle + half))
