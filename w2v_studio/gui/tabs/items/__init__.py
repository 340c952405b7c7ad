"""What stands in place of the Documents and Quality tabs for imported items."""
