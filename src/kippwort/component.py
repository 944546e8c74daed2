"""The spaCy factory. spaCy imports this module for every pipeline, so it stays light."""

make_component = None
