"""Any input gives documents or one clear message. KIPPWORT_FUZZ_ROUNDS sets a longer search."""

import json
import os
import random
import re

from kippwort.errors import InputError
from kippwort.formats import json_line, json_stream

ROUNDS = int(os.environ.get("KIPPWORT_FUZZ_ROUNDS", 25))
_STRANGERS = [
    None,
    True,
    7,
    1e30,
    -1,
    "",
    "x y z",
    "9" * 30,
    [],
    {},
    [[]],
    [None],
    [{}],
    {"text": {}},
    {"data": 1},
    ["a"],
]
_TOKEN = re.compile(rb'"[^"]*"(?=[,}\]\n])|\[[^][]*\]|\{[^{}]*\}|\d+(?=[,}])')


def _damaged(content, rng):
    """Bytes are cut, changed or repeated, or a JSON value gives way to one of another type."""
    for _ in range(rng.randint(1, 3)):
        start = rng.randrange(len(content) + 1)
        values = list(_TOKEN.finditer(content))
        if values and rng.random() < 0.7:
            (start, end), new = rng.choice(values).span(), json.dumps(rng.choice(_STRANGERS)).encode()
        else:
            end, new = start + rng.choice([0, 1, 1, 9, 9999]), rng.choice([b"", rng.randbytes(1), content[:start]])
        content = content[:start] + new + content[end:]
    return content


def test_a_damaged_export_gives_documents_or_a_message(export, read, made, monkeypatch):
    name, _, content = export
    rng, readable = random.Random(name), 0
    for _ in range(ROUNDS):
        monkeypatch.setattr(json_stream, "_BUFFER", rng.choice([48, 1 << 19]))
        options = rng.choice([{}, {}, {}, {"text": "data.text"}, {"posts": "data"}, {"required": ["user.name"]}])
        files = {name: _damaged(content, rng)} if rng.random() < 0.8 else {name: content, "b.txt": "Gut."}
        data, saved = (files[name], name) if len(files) == 1 else (_damaged(made.zip(files), rng), "a.zip")
        try:
            found = read(data, saved, **options)
        except InputError as error:
            assert saved in str(error)
            continue
        readable += 1
        assert all(isinstance(each.text, str) and json_line([each.id, each.meta]) for each in found)
    assert readable or name.endswith("DOCX")
