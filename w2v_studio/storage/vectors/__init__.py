"""Other tools' vector files. See docs/file-formats.md."""
