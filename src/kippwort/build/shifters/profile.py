"""A language profile: the seed words, word formation and resources of one language, read from TOML."""

import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any

import kippwort
from kippwort.errors import InputError
from kippwort.files import read_text
from kippwort.resources.index import resource_index

FORMAT = 1
ENGLISH_RESOURCES = {
    "english_lexicon": (
        "shifters-en-2017/verbal_shifters.gold_standard.txt",
        "shifters-en-2017/verbal_shifters.bootstrapping.txt",
    ),
    "english_full_lexicon": ("shifters-en/shifters.english.verb.sense.lemmas_only.csv",),
    "english_wordnet": ("wordnet",),
    "english_frames": ("framenet/lexical_units.tsv",),
    "english_effects": ("effectwordnet/EffectWordNet.tff",),
    "english_vectors": ("en_core_web_lg",),
}
ROLES = (
    *("gold", "corpus", "counts", "polarity", "vectors", "dictionary", "glosses", "thesaurus"),
    *("wordnet", "sense_links", "frames", "effects", *ENGLISH_RESOURCES),
)
_ROLES_OF_SEVERAL_FILES = ("gold", "corpus", "frames", "english_lexicon", "english_full_lexicon")
_SHIPPED = Path(__file__).with_name("profiles")
_KINDS: dict[type, str] = {int: "a number", str: "a string", list: "a list of strings", dict: "a table of strings"}
_OWN = "kippwort:"


@dataclass(frozen=True)
class Profile:
    """All that is particular to a language. A resource is a name in the index, a spaCy pipeline's name, or a path."""

    language: str = ""
    parser: str = ""
    particle_verb: str = "{particle}{verb}"
    cut_off: int = 5000
    verb_pattern: str = ".+"
    verb_forms: dict[str, list[str]] = field(default_factory=dict)
    negations: list[str] = field(default_factory=list)
    particles: list[str] = field(default_factory=list)
    polarity_items: list[str] = field(default_factory=list)
    anti_adverbs: list[str] = field(default_factory=list)
    light_verbs: list[str] = field(default_factory=list)
    prefixes: list[str] = field(default_factory=list)
    placeholders: list[str] = field(default_factory=list)
    resources: dict[str, tuple[str, ...]] = field(default_factory=lambda: dict(ENGLISH_RESOURCES))

    def changed(self, settings: Iterable[str] = (), without: Iterable[str] = ()) -> "Profile":
        """The profile with resources set by `ROLE=SOURCE`, and without the roles named."""
        given: dict[str, list[str]] = {}
        for setting in settings:
            role, _, source = setting.partition("=")
            if not source:
                raise InputError(f"expected ROLE=SOURCE, such as dictionary=dictcc.txt, but found {setting!r}")
            given.setdefault(role, []).append(source)
        dropped = {_role(role) for role in without}
        resources = self.resources | _located(given, Path())
        return replace(self, resources={role: each for role, each in resources.items() if role not in dropped})


def load_profile(name: str | Path = "de") -> Profile:
    """A profile that ships (`de`, `de-own`, `en`, `fr`), or a TOML file."""
    shipped = {path.stem: path for path in _SHIPPED.glob("*.toml")}
    path = shipped.get(str(name), Path(name))
    if not path.is_file():
        raise InputError(f"the profile {name} is neither a file nor one of: {', '.join(sorted(shipped))}")
    try:
        settings = tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path} is not valid TOML: {error}") from error
    if settings.pop("format", FORMAT) != FORMAT:
        raise InputError(f"{path} has a format that this release cannot read. Update kippwort.")
    parent = settings.pop("extends", None)
    if parent is not None and str(parent) not in shipped:
        raise InputError(f"{path}: `extends` must be one of: {', '.join(sorted(shipped))}")
    base = load_profile(parent) if parent else Profile()
    inherited = base.resources if settings.pop("inherit_resources", True) else {}
    _check_types(settings, path)
    settings["resources"] = inherited | _located(settings.get("resources", {}), path.parent)
    profile = replace(base, **settings)
    _check_values(profile, path)
    return profile


def _check_types(settings: dict[str, Any], path: Path) -> None:
    defaults = vars(Profile())
    for key, value in settings.items():
        if key not in defaults:
            raise InputError(f"{path}: unknown key {key!r}. The keys are: {', '.join(f.name for f in fields(Profile))}")
        items = value.values() if isinstance(value, dict) else [value]
        texts = (text for item in items for text in (item if isinstance(item, list) else [item]))
        if type(value) is not type(defaults[key]) or not all(isinstance(text, str) or text is value for text in texts):
            kind = _KINDS[type(defaults[key])]
            raise InputError(f"{path}: `{key}` must be {kind}")


def _check_values(profile: Profile, path: Path) -> None:
    if not profile.language:
        raise InputError(f'{path} names no language. Add a line such as: language = "nl"')
    if profile.cut_off < 1:
        raise InputError(f"{path}: `cut_off` must be at least 1")
    if sorted(re.findall(r"\{[^{}]*\}|[{}]", profile.particle_verb)) != ["{particle}", "{verb}"]:
        raise InputError(f"{path}: `particle_verb` must hold {{particle}} and {{verb}}, once each")
    try:
        re.compile(profile.verb_pattern)
    except re.error as error:
        raise InputError(f"{path}: `verb_pattern` is no regular expression: {error}") from error


def _role(role: str) -> str:
    if role not in ROLES:
        raise InputError(f"there is no resource role {role!r}. The roles are: {', '.join(ROLES)}")
    return role


def _located(resources: dict[str, Any], folder: Path) -> dict[str, tuple[str, ...]]:
    located = {}
    for role, value in resources.items():
        sources = [value] if isinstance(value, str) else value
        if len(sources) > 1 and role not in _ROLES_OF_SEVERAL_FILES:
            raise InputError(f"the resource {role} takes one source, not {len(sources)}")
        located[_role(role)] = tuple(_source(role, source, folder) for source in sources if source)
    return located


def _source(role: str, source: str, folder: Path) -> str:
    if source.startswith(_OWN):
        return str(Path(kippwort.__file__).parent / source.removeprefix(_OWN))
    if (path := folder / Path(source).expanduser()).exists():
        return str(path.resolve())
    if source in resource_index() or (role.endswith("vectors") and source.isidentifier()):
        return source
    raise InputError(f"the resource {role} is set to {path}, but there is no such file")
