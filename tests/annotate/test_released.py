"""Task files that kippwort 0.1.0 wrote, and its sheets as LibreOffice Calc 7.4 saved them under a German locale."""

import json
import shutil
from pathlib import Path

import pytest

from kippwort.annotate.results import figures
from kippwort.annotate.sheets import import_file
from kippwort.annotate.tasks import open_task

HERE = Path(__file__).parent
CONTENTS = json.loads((HERE / "released" / "contents.json").read_text(encoding="utf-8"))
# Typed as WAHR, falsch, Ja, Skip; 0, 3,00, Negative, ?; and so on. Calc makes truth values and numbers of some.
TYPED = {
    "shifters": {2: "yes object,auf negative", 4: "no", 0: "yes", 1: ""},
    "ratings": {0: "0", 1: "3", 2: "2", 3: ""},
    "best-worst": {0: "1 2", 1: "4 3", 2: "2 1", 3: ""},
    "misplacements": {0: "fits", 1: "up irony", 2: "down", 3: ""},
    "check": {0: "right", 1: "1", 2: "wrong", 3: "", 4: "right"},
}


@pytest.fixture
def released(tmp_path):
    return lambda kind: open_task(Path(shutil.copy(HERE / "released" / f"{kind}.db", tmp_path)))


@pytest.mark.parametrize("kind", CONTENTS)
def test_a_released_task_opens_whole_and_goes_on(released, annotate, tmp_path, kind):
    task, expected = released(kind), CONTENTS[kind]
    standing = task.store.standing()
    assert [task.text(item) for item in range(len(task.items))] == expected["texts"]
    assert [[each.item, each.annotator, each.answer, each.via, each.time] for each in standing] == expected[
        "judgements"
    ]
    found = {each.measure: each.value and round(each.value, 4) for each in figures(task, standing)}
    assert found == expected["figures"]
    assert all(task.card(item) and task.fields(item) for item in task.queue())
    annotate("export", task.store.path, "-o", tmp_path / "out.tsv")
    assert any(len(path.read_text(encoding="utf-8").splitlines()) > 1 for path in tmp_path.glob("out.*"))
    assert task.store.undo("Anna", task.store.latest("Anna").id) == 3
    task.store.record("Anna", 3, standing[0].answer)
    assert task.store.latest("Anna", 3).answer == standing[0].answer


@pytest.mark.parametrize("sheet", sorted((HERE / "libreoffice").iterdir()), ids=lambda path: path.name)
def test_a_sheet_that_libreoffice_saved(released, sheet):
    task = released(kind := sheet.name.partition(".")[0])
    assert import_file(task, sheet, None) == len(TYPED[kind])
    given = {
        each.item: " ".join(each.answer[field.name] for field in task.fields(0) if field.name in each.answer)
        for each in task.store.standing()
        if each.annotator == "Cem"
    }
    assert given == TYPED[kind]
    assert import_file(task, sheet, None) == 0
