"""Making something once in the cache, safely against interruption and against two runs at once."""

import shutil
from collections.abc import Callable
from pathlib import Path

from kippwort.errors import ResourceError
from kippwort.resources.index import cache_folder


def cached(name: str, make: Callable[[Path], Path]) -> Path:
    """The file or folder `name` in the cache. If it is absent, `make` builds it in the scratch folder it is given."""
    target = cache_folder() / name
    if target.exists():
        return target
    from filelock import FileLock

    scratch = target.with_name(f"{target.name}.partial")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{target}.lock"):
            if not target.exists():
                shutil.rmtree(scratch, ignore_errors=True)  # Left by a run that was killed.
                scratch.mkdir()
                try:
                    make(scratch).rename(target)
                finally:
                    shutil.rmtree(scratch, ignore_errors=True)
    except OSError as error:
        raise ResourceError(
            f"cannot write {target}: {error.strerror or error}. Set KIPPWORT_CACHE to a writable folder."
        ) from error
    return target
