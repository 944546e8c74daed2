"""Labels as lines of copied words, such as `Twp|Ihr;Lang*|Murks -2`, turned into offsets. See docs/passages.md."""

import re
from collections.abc import Iterable

from kippwort.errors import InputError
from kippwort.results import Construction, ModifierKind, Role, Voice
from kippwort.study.passages import Finding, MarkedCue, Passage, Span

_ROLES: dict[str, Role] = {"T": "target", "V": "victim", "P": "praised"}
_VOICES: dict[str, Voice] = {"w": "writer", "r": "reported", "h": "hypothetical"}
_CONSTRUCTIONS: dict[str, Construction] = {
    "n": "noun",
    "a": "attribute",
    "p": "predicate",
    "o": "apposition",
    "d": "address",
    "g": "agent",
    "t": "patient",
    "u": "attitude",
}
_MODIFIERS: dict[str, ModifierKind] = {"~": "negation", ">": "shifter", "^": "intensifier", "_": "diminisher"}
_CODE = re.compile(r"(?P<role>[TVPC])(?P<voice>[wrh])(?P<construction>[napodgtu]?)")
_CUE = re.compile(r"(?P<words>.+?) (?P<force>[+-][123])(?P<abusive>!?)(?P<modifiers>(?: [~>^_].+)?)")
_MODIFIER = re.compile(r" ([~>^_])(.+?)(?= [~>^_]|$)")
_NUMBERED = re.compile(r"(?P<words>.+?)(?:#(?P<number>\d+|all))?")
# The semicolon of a winking smiley separates nothing.
_SEPARATOR = re.compile(r";(?!-?\))")


def read_labels(text: str, lines: Iterable[str], genre: str = "", with_cues: bool = True) -> Passage:
    """The passage that `lines` describe. Without cues, the evidence is bare words."""
    findings: list[Finding] = []
    cues: dict[Span, MarkedCue] = {}
    for line in lines:
        if line.strip() == "-":
            continue
        head, *fields = (field.strip() for field in line.split("|"))
        if not (code := _CODE.fullmatch(head)):
            raise InputError(f"{head!r} is no code such as Twg or Cw")
        about_actor = code["role"] != "C"
        if len(fields) not in ((2, 3) if about_actor else (1,)):
            raise InputError(f"{line!r} has the wrong number of fields")
        items = _items(fields[about_actor])
        if with_cues:
            marked = [cue for item in items for cue in _cues(text, item, _VOICES[code["voice"]])]
            cues = {cue.span: cue for cue in marked} | cues
            evidence = [cue.span for cue in marked]
        else:
            evidence = [span for item in items for span in _locate(text, item)]
        if about_actor:
            findings.append(_finding(text, code, fields, evidence))
    return Passage(text, genre, tuple(findings), tuple(sorted(cues.values())) if with_cues else None)


def _items(field: str) -> list[str]:
    if not (items := [item.strip() for item in _SEPARATOR.split(field) if item.strip()]):
        raise InputError("a field that needs words is empty")
    return items


def _finding(text: str, code: re.Match[str], fields: list[str], evidence: list[Span]) -> Finding:
    located = [(_locate(text, item.removesuffix("*")), item.endswith("*")) for item in _items(fields[0])]
    return Finding(
        _ROLES[code["role"]],
        _VOICES[code["voice"]],
        anchor=located[0][0][0],
        mentions=tuple(sorted({span for spans, _ in located for span in spans})),
        evidence=tuple(evidence),
        name=next((spans[0] for spans, is_name in located if is_name), None),
        speaker=_locate(text, fields[2])[0] if fields[2:] and fields[2] else None,
        construction=_CONSTRUCTIONS.get(code["construction"]),
    )


def _cues(text: str, item: str, voice: Voice) -> list[MarkedCue]:
    if not (cue := _CUE.fullmatch(item)):
        raise InputError(f"{item!r} is no cue such as 'ehrlich +2 ~nicht'")
    return [
        MarkedCue(
            span,
            int(cue["force"]),
            bool(cue["abusive"]),
            voice,
            tuple(
                (_MODIFIERS[sign], *_locate(text, words, near=span[0])[0])
                for sign, words in _MODIFIER.findall(cue["modifiers"])
            ),
        )
        for span in _locate(text, cue["words"])
    ]


def _locate(text: str, item: str, near: int = 0) -> list[Span]:
    """Where the words stand: the occurrence that `#2` counts, every one for `#all`, or else the nearest."""
    parts = _NUMBERED.fullmatch(item.strip())
    words, number = (parts["words"], parts["number"]) if parts else ("", None)
    edge = "(?<![^\\W_])" * words[:1].isalnum(), "(?![^\\W_])" * words[-1:].isalnum()
    spans = [match.span() for match in re.finditer(re.escape(words).join(edge), text)] if words else []
    if not spans:
        raise InputError(f"{words!r} is not in the text as whole words")
    if number is None:
        return [min(spans, key=lambda span: abs(span[0] - near))]
    if number == "all":
        return spans
    if not 0 < int(number) <= len(spans):
        raise InputError(f"{words!r} stands only {len(spans)} times in the text")
    return [spans[int(number) - 1]]
