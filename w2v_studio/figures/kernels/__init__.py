"""Compiled passes over the points of a map."""
