"""From characters to words: markup, repair and lemmas. Offsets are always kept."""
