"""Settings, sampling tables, kernels, and the run that yields progress and checkpoints."""
