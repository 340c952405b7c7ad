"""The step-through, and the lessons with their experiments."""
