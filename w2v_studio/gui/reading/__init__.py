"""The preview before a read, and the account of the text after it."""
