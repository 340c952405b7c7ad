"""The map of words."""
