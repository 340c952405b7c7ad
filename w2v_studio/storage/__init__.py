"""The .w2vs file and other tools' vector formats."""
