"""Imported items, which have a vector each and a row of a table: picking them, and finding those that are alike."""
