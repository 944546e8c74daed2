"""The HTML page, from a study."""
