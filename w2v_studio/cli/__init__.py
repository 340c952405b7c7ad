"""Thin commands over the API. They import what they need when they run, so `--help` is quick."""
