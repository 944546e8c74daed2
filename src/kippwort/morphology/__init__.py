"""Word forms out of context: spelling keys, the dictionary, and possible lemmas."""
