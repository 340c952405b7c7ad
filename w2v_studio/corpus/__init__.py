"""From files to documents to tokens to a `Corpus` of int32 ids."""
