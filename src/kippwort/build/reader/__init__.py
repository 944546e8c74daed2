"""Making the reader: labelled passages, the teacher and its student."""
