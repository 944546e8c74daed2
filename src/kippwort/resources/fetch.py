"""Getting an outside resource by its name in the index: from a mirror, the system, the cache or its source."""

import hashlib
import os
import subprocess
from pathlib import Path

from kippwort.errors import InputError, ResourceError
from kippwort.resources.cache import cached
from kippwort.resources.index import Resource, cache_folder, resource_index
from kippwort.resources.pipelines import locate_pipeline, pipeline_at_hand

_APT_SECONDS = 180


def fetch(name: str) -> Path:
    """The resource's file or folder, downloaded first if need be, such as `fetch("polart/germanlex_original.txt")`."""
    resource = lookup(name)
    if resource.conda:
        return locate_pipeline(name)
    path = at_hand(name) or cached(f"data/{name}", lambda scratch: _download(resource, scratch))
    _verify(resource, path)
    return path


def lookup(name: str) -> Resource:
    """The index's entry for a name."""
    if name not in resource_index():
        raise InputError(f"there is no resource called {name!r}. `kippwort resources` lists them.")
    return resource_index()[name]


def at_hand(name: str) -> Path | None:
    """Where the resource is, if it is on this machine."""
    resource = lookup(name)
    if resource.conda:
        return pipeline_at_hand(name)
    places = [Path(mirror, name)] if (mirror := os.environ.get("KIPPWORT_MIRROR")) else []
    places.append(cache_folder() / "data" / name)
    if resource.path:
        places.append(Path("/", resource.path))
    return next((place for place in places if place.exists()), None)


def how_to_get(resource: Resource) -> str:
    """Instructions for a resource that is not here."""
    if resource.conda:
        return f"Run: kippwort resources fetch {resource.name}, or: python -m spacy download {resource.name}"
    source = f"Download {resource.url}." if resource.url else resource.how
    by_hand = f"{source} Save it as {resource.name} in a folder, and set KIPPWORT_MIRROR to that folder."
    return f"Run: apt-get install {resource.debian}. Without apt: {by_hand}" if resource.debian else by_hand


def _verify(resource: Resource, path: Path) -> None:
    if not resource.sha256:
        return
    with path.open("rb") as file:
        if hashlib.file_digest(file, "sha256").hexdigest() == resource.sha256:
            return
    if resource.url:
        raise ResourceError(f"{path} is damaged or another version: its SHA-256 is wrong. Delete it to fetch it anew.")
    from kippwort.progress import console

    # Users make such a file themselves, and no two conversions agree byte for byte.
    console.print(f"{path} differs from the copy that the documented figures were measured on.")


def _download(resource: Resource, scratch: Path) -> Path:
    if not resource.url and not resource.debian:
        raise ResourceError(f"{resource.name} ({resource.what}) is not here. {how_to_get(resource)}")
    from kippwort.progress import console

    console.print(f"Fetching {resource.name} ({resource.what}; {resource.licence}). This happens only once.")
    try:
        return _unpack_debian(resource, scratch) if resource.debian else _retrieve(resource, scratch)
    except (OSError, ValueError, subprocess.SubprocessError) as error:
        reason = "its SHA-256 is wrong" if isinstance(error, ValueError) else type(error).__name__
        raise ResourceError(f"could not fetch {resource.name} ({reason}). {how_to_get(resource)}") from error


def _retrieve(resource: Resource, scratch: Path) -> Path:
    import pooch

    pooch.get_logger().setLevel("WARNING")
    return Path(pooch.retrieve(resource.url, f"sha256:{resource.sha256}", "download", scratch))


def _unpack_debian(resource: Resource, scratch: Path) -> Path:
    # With package lists of its own, apt needs no root rights and changes nothing outside our cache.
    # It checks the archive's signature and the package's hash.
    def apt(lists: Path, *arguments: str) -> None:
        places = [f"-oDir::State::Lists={lists.resolve()}", "-oDir::Cache::pkgcache=", "-oDir::Cache::srcpkgcache="]
        _run(["apt-get", *places, *arguments], scratch)

    lists = scratch / "lists"
    (lists / "partial").mkdir(parents=True)
    apt(lists, "-oAcquire::Languages=none", "update")
    apt(lists, "download", resource.debian)
    _run(["dpkg-deb", "--extract", next(scratch.glob("*.deb")).name, "unpacked"], scratch)
    return (scratch / "unpacked" / resource.path).resolve(strict=True)


def _run(command: list[str], folder: Path) -> None:
    subprocess.run(command, cwd=folder, check=True, capture_output=True, timeout=_APT_SECONDS)
