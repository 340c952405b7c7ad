"""Whether vectors are any good: scores, stability, diagnosis, and comparison."""
