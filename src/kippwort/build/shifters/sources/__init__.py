"""Readers for the lexical resources that the features draw on."""
