"""Outside data: where it comes from, and fetching, verifying and caching it."""
