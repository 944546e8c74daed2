"""From text as people type it to trees of content words. Only this package knows the parser's dependency labels.

`parser.Parser` is the way in, `words` holds what comes out, and `arguments` answers who does what to whom.
"""
