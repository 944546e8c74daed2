"""Prediction from the arrays that the workshop exports. It needs NumPy and no more."""
