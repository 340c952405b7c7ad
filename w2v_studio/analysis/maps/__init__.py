"""Laying out vectors in two or three dimensions, and clustering them."""
