"""What is computed from a space."""
