"""The compiled trainer. An edit to any file here renews the disk cache."""
