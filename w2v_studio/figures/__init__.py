"""Pictures, and the geometry behind them, without Qt."""
