"""The compiled part of scoring."""
