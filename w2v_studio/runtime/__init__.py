"""Plumbing with no knowledge of words: compiling, worker processes, files and progress."""
