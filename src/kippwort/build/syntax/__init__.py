"""Trees of content words, for the papers' corpus patterns. Only this package knows the parser's labels.

`parser.Parser` is the way in, `words` holds what comes out, and `arguments` answers who does what to whom.
"""
