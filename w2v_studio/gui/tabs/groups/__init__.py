"""The Groups tab: who says what, and when."""
