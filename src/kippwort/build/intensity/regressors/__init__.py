"""Regressors from a phrase to its load: the paper's two, and the light default."""
