"""The table of attacks as GraphML, which Gephi, igraph and NetworkX read."""

import re
from typing import IO
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

from kippwort.study.listings import attack_listing
from kippwort.study.observations import Observations
from kippwort.study.provenance import MADE_WITH, all_made_with

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_NAMELESS = {"writer": "(writer)", "reported": "(unnamed speaker)"}
_NUMBERS = {"weight": "double", "texts": "int", "strength": "double"}


def write_graph(stream: IO[bytes], study: Observations) -> None:
    """A node for each actor, and an edge for each row. A group such as *BÜNDNIS 90/DIE GRÜNEN* is its actor's node."""
    columns, rows = attack_listing(study)
    fields = [each for each in columns if each not in ("attacker", "target", "kind", MADE_WITH)]
    root = Element("graphml", xmlns="http://graphml.graphdrawing.org/xmlns")
    for owner, names in (("graph", [MADE_WITH]), ("node", ["label", "kind"]), ("edge", ["weight", *fields])):
        for name in names:
            SubElement(
                root, "key", {"id": name, "for": owner, "attr.name": name, "attr.type": _NUMBERS.get(name, "string")}
            )
    graph = _described(SubElement(root, "graph", edgedefault="directed"), {MADE_WITH: all_made_with(study.made_by)})
    kinds = {actor.name: actor.kind for actor in study.actors.values()}
    nodes: dict[str, None] = {}
    edges = []
    for row in (dict(zip(columns, each, strict=True)) for each in rows):
        is_group = row["voice"] == "writer" and row["attacker"]
        actor = study.actor_named(row["attacker"]) if is_group else None
        source, target = actor.name if actor else row["attacker"] or _NAMELESS[row["voice"]], row["target"]
        nodes |= {source: None, target: None}
        edge = Element("edge", source=_in_xml(source), target=_in_xml(target))
        edges.append(_described(edge, {"weight": row["texts"], **{name: row[name] for name in fields}}))
    for name in nodes:
        _described(SubElement(graph, "node", id=_in_xml(name)), {"label": name, "kind": kinds.get(name, "group")})
    graph.extend(edges)
    indent(root)
    ElementTree(root).write(stream, encoding="utf-8", xml_declaration=True)


def _described(element: Element, data: dict[str, object]) -> Element:
    for key, value in data.items():
        SubElement(element, "data", key=key).text = _in_xml(value)
    return element


def _in_xml(value: object) -> str:
    return _NOT_IN_XML.sub("\ufffd", str(value))
