"""Small widgets with no knowledge of the state."""
