"""Bootstrapping a lexicon of polarity shifters (Schulder, Wiegand and Ruppenhofer 2018), and our own classifier."""
