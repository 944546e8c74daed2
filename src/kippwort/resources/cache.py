"""Making something once in the cache, safely against interruption, damage and two runs at once."""

import shutil
from collections.abc import Callable
from pathlib import Path

from kippwort.errors import ResourceError
from kippwort.resources.index import cache_folder


def cached(name: str, make: Callable[[Path], Path]) -> Path:
    """The file or folder `name` in the cache. If it is absent or cut off, `make` builds it in a scratch folder."""
    if found := in_cache(name):
        return found
    from filelock import FileLock

    target = cache_folder() / name
    scratch = target.with_name(f"{target.name}.partial")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{target}.lock"):
            if not in_cache(name):
                shutil.rmtree(scratch, ignore_errors=True)  # Left by a run that was killed.
                scratch.mkdir()
                try:
                    made = make(scratch)
                    if target.exists():
                        target.rename(scratch / ".damaged")
                    _size_note(target).write_text(_size(made), encoding="ascii")
                    made.rename(target)
                finally:
                    shutil.rmtree(scratch, ignore_errors=True)
    except OSError as error:
        raise ResourceError(
            f"cannot write {target}: {error.strerror or error}. Set KIPPWORT_CACHE to a writable folder."
        ) from error
    return target


def in_cache(name: str) -> Path | None:
    """The file or folder `name`, if the cache has it and it is as large as when it was made."""
    target = cache_folder() / name
    if not target.exists():
        return None
    note = _size_note(target)
    # Without a note it was put there by hand, or by release 0.1.
    return target if not note.exists() or note.read_bytes() == _size(target).encode() else None


def _size_note(target: Path) -> Path:
    return target.with_name(f"{target.name}.size")


def _size(path: Path) -> str:
    # Finder and Explorer leave files of their own in folders that someone has looked at.
    files = (each for each in path.rglob("[!.]*") if each.is_file() and each.name != "Thumbs.db")
    return str(sum(each.stat().st_size for each in (files if path.is_dir() else [path])))
