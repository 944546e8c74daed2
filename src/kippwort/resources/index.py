"""The index of outside resources, and the folders that hold them."""

import os
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import platformdirs


@dataclass(frozen=True)
class Resource:
    """One entry of `index.toml`, which explains the fields."""

    name: str
    what: str
    licence: str
    credit: str
    url: str = ""
    sha256: str = ""
    conda: str = ""
    use: str = ""
    how: str = ""
    path: str = ""
    wheel: str = ""
    member: str = ""
    convert: str = ""
    copy_sha256: str = ""
    megabytes: int = 0
    files: Sequence[str] = ()

    @property
    def has_address(self) -> bool:
        """Whether it can be fetched without the user's help."""
        return bool(self.url or self.wheel or self.files)


@cache
def resource_index() -> dict[str, Resource]:
    """All resources by name."""
    entries = tomllib.loads(Path(__file__).with_name("index.toml").read_text(encoding="utf-8"))
    return {name: Resource(name, **fields) for name, fields in entries.items()}


def cache_folder() -> Path:
    """`KIPPWORT_CACHE`, or else the user's cache folder."""
    return Path(os.environ.get("KIPPWORT_CACHE") or platformdirs.user_cache_dir("kippwort"))


def in_mirror(name: str) -> Path | None:
    """The file or folder of this name in `KIPPWORT_MIRROR`, if there is one."""
    mirror = os.environ.get("KIPPWORT_MIRROR")
    return Path(mirror, name) if mirror and Path(mirror, name).exists() else None
