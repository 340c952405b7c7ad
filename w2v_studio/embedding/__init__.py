"""Words and their vectors: vocabulary, embedding, space, and queries."""
