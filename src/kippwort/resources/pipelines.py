"""Finding a spaCy pipeline, and fetching it on first use."""

import importlib.util
import shutil
import subprocess
import zipfile
from pathlib import Path

from kippwort.errors import ResourceError
from kippwort.resources.cache import cached
from kippwort.resources.index import Resource, cache_folder, resource_index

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
    """The folder of a pipeline in the index, if it is installed or cached."""
    if importlib.util.find_spec(name) or (cache_folder() / "pipelines" / name).exists():
        return locate_pipeline(name)
    return None


def fetch_pipeline(resource: Resource) -> Path:
    """The pipeline's folder in the cache, downloaded first if need be."""
    return cached(f"pipelines/{resource.name}", lambda scratch: _download(resource, scratch))


def _download(resource: Resource, scratch: Path) -> Path:
    from kippwort.progress import console

    console.print(f"Fetching {resource.name} ({resource.what}). This happens only once.")
    try:
        if micromamba := shutil.which("micromamba"):
            with console.status("micromamba is at work"):
                _install_from_conda_forge(micromamba, resource, scratch / "unpacked")
        else:
            _unpack_release(resource, scratch / "unpacked")
    except (OSError, ValueError) as error:
        raise ResourceError(
            f"could not fetch {resource.name}: {error}\n"
            "Connect to the internet and run the command again. For a machine that stays offline, copy\n"
            f"  {resource.url or f'the conda-forge package {resource.conda}'}\n"
            "to it, and install that file there (pip install FILE), or unpack it and name the folder with --parser."
        ) from error
    return _pipeline_in(scratch / "unpacked")


def _install_from_conda_forge(micromamba: str, resource: Resource, prefix: Path) -> None:
    options = ["--yes", "--quiet", "--no-deps", "--always-copy", "--override-channels", "--channel", "conda-forge"]
    # A root of its own keeps the package cache, and any half-finished download, inside the scratch folder.
    places = ["--root-prefix", str(prefix.with_name("root")), "--prefix", str(prefix)]
    run = subprocess.run([micromamba, "create", *options, *places, resource.conda], capture_output=True, text=True)
    if run.returncode:
        raise OSError(f"micromamba failed: {run.stderr.strip()[-400:]}")


def _unpack_release(resource: Resource, folder: Path) -> None:
    import pooch

    if not resource.url:
        raise OSError(f"micromamba is not on PATH. Install it, or run: python -m spacy download {resource.name}")
    pooch.get_logger().setLevel("WARNING")
    wheel = pooch.retrieve(resource.url, f"sha256:{resource.sha256}", "wheel.zip", folder.parent, progressbar=True)
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder)


def _pipeline_in(folder: Path) -> Path:
    # A package nests its pipeline one level down, an unpacked wheel two, a conda prefix three.
    for depth in range(4):
        if config := min(folder.glob("*/" * depth + "config.cfg"), default=None):
            return config.parent
    raise ResourceError(f"{folder} holds no spaCy pipeline: there is no config.cfg in it")
