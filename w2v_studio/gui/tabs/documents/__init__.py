"""The Documents tab: themes, word lists, search by meaning, and the map of the rows."""
