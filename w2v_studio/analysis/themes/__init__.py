"""The themes of a text: finding, naming and editing them, and carrying them on to new rows."""
