"""Whole rows by their meaning: their vectors, search, themes and map."""
