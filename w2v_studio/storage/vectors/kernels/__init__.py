"""Numbers to and from text, compiled."""
