"""The reader: words in, links out."""
