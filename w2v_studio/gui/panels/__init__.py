"""The parts of the window. Each reads the shared state, and none calls another."""
