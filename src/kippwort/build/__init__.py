"""The workshop: the two papers' methods, which make the tables and arrays that the analyser reads."""

from importlib.util import find_spec

from kippwort.errors import missing_extra

if not find_spec("sklearn"):
    raise missing_extra("the workshop", "build")
