"""Scales between two sets of words: the scores of words and rows on them, and the test of an association."""
