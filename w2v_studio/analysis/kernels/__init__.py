"""Compiled passes of the analyses."""
