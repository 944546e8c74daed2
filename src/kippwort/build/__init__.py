"""The workshop: the two papers' methods, which make the tables and arrays that the analyser reads."""

from importlib.util import find_spec

from kippwort.errors import ResourceError

if not find_spec("sklearn"):
    raise ResourceError('the workshop needs the extra "build". In a clone of kippwort, run: pip install ".[build]"')
