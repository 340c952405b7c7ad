"""The token rule: segmenting and normalising, for corpora and queries alike."""
