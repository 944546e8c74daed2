"""Finding a spaCy pipeline, and fetching it on first use."""

import importlib.util
import shutil
import subprocess
import zipfile
from pathlib import Path

from kippwort.errors import ResourceError
from kippwort.resources.cache import cached, in_cache
from kippwort.resources.index import Resource, in_mirror, resource_index

DEFAULT_PARSER = "de_core_news_md"


def locate_pipeline(name: str | Path) -> Path:
    """The folder of a pipeline, given a folder, an installed package or a name in the resource index."""
    if Path(name).is_dir():
        return _pipeline_in(Path(name))
    name = str(name)
    if name.isidentifier() and (package := importlib.util.find_spec(name)) and package.origin:
        return _pipeline_in(Path(package.origin).parent)
    resource = resource_index().get(name)
    if resource is None or not resource.conda:
        raise ResourceError(
            f"the parser {name!r} is neither a folder nor an installed spaCy pipeline. "
            f"If it is one of spaCy's, install it with: python -m spacy download {name}"
        )
    return fetch_pipeline(resource)


def pipeline_at_hand(name: str) -> Path | None:
    """The folder of a pipeline in the index, if it is installed, unpacked in the mirror or cached."""
    mirrored = in_mirror(name)
    if importlib.util.find_spec(name) or (mirrored and mirrored.is_dir()) or in_cache(f"pipelines/{name}"):
        return locate_pipeline(name)
    return None


def fetch_pipeline(resource: Resource) -> Path:
    """The pipeline's folder in the mirror or the cache, downloaded first if need be."""
    if (mirrored := in_mirror(resource.name)) and mirrored.is_dir():
        return _pipeline_in(mirrored)
    return cached(f"pipelines/{resource.name}", lambda scratch: _unpacked(resource, scratch))


def _unpacked(resource: Resource, scratch: Path) -> Path:
    from kippwort.resources.download import FAILURES, announce, download

    wheel_name = resource.url.rpartition("/")[2]
    if not (wheel := in_mirror(wheel_name) or in_mirror(resource.name)):
        announce(resource)
        if _install_from_conda_forge(resource, scratch / "conda"):
            return _pipeline_in(scratch / "conda")
    try:
        with zipfile.ZipFile(wheel or download(resource, scratch)) as archive:
            archive.extractall(scratch / "wheel")
    except FAILURES as error:
        raise ResourceError(
            f"could not fetch {resource.name}: {error}\n"
            "Connect to the internet and run the command again. For a machine that stays offline, copy\n"
            f"  {resource.url}\n"
            "into a folder there, and set KIPPWORT_MIRROR to that folder."
        ) from error
    return _pipeline_in(scratch / "wheel")


def _install_from_conda_forge(resource: Resource, prefix: Path) -> bool:
    """Whether micromamba is here and got the pipeline. Networks that bar GitHub often serve conda-forge."""
    if not (micromamba := shutil.which("micromamba")):
        return False
    options = ["--yes", "--quiet", "--no-deps", "--always-copy", "--override-channels", "--channel", "conda-forge"]
    # A root of its own keeps the package cache, and any half-finished download, inside the scratch folder.
    places = ["--root-prefix", str(prefix.with_name("root")), "--prefix", str(prefix)]
    return not subprocess.run([micromamba, "create", *options, *places, resource.conda], capture_output=True).returncode


def _pipeline_in(folder: Path) -> Path:
    # A package nests its pipeline one level down, an unpacked wheel two, a conda prefix three.
    for depth in range(4):
        if config := min(folder.glob("*/" * depth + "config.cfg"), default=None):
            return config.parent
    raise ResourceError(f"{folder} holds no spaCy pipeline: there is no config.cfg in it")
