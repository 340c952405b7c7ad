"""The workspace that sets two runs side by side."""
