"""The index of outside resources, and the cache folder that holds them."""

import os
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import platformdirs


@dataclass(frozen=True)
class Resource:
    """One entry of `index.toml`."""

    name: str
    what: str
    licence: str
    credit: str
    url: str = ""
    sha256: str = ""
    conda: str = ""
    use: str = ""
    how: str = ""
    debian: str = ""
    path: str = ""


@cache
def resource_index() -> dict[str, Resource]:
    """All resources by name."""
    entries = tomllib.loads(Path(__file__).with_name("index.toml").read_text(encoding="utf-8"))
    return {name: Resource(name, **fields) for name, fields in entries.items()}


def cache_folder() -> Path:
    """`KIPPWORT_CACHE`, or else the user's cache folder."""
    return Path(os.environ.get("KIPPWORT_CACHE") or platformdirs.user_cache_dir("kippwort"))
