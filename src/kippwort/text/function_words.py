"""The closed lists of `function_words.toml`."""

import tomllib
from pathlib import Path

_FILE: dict[str, dict[str, str]] = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))

WORDS = {name: frozenset(words.split()) for name, words in _FILE["words"].items()}
# Each is a group for a regular expression, verbose or not.
PATTERNS = {name: f"(?:{'|'.join(choices.split())})" for name, choices in _FILE["patterns"].items()}
STANDARD_FORMS = {typed: form for form, spellings in _FILE["colloquial"].items() for typed in spellings.split()}
HOMOGRAPHS = {form: verbs.split() for form, verbs in _FILE["homographs"].items()}
