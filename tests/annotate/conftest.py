import json

import numpy as np
import pytest

from kippwort.annotate.learner import WordEvidence
from kippwort.annotate.tasks import open_task
from kippwort.annotate.tasks.best_worst import BestWorst
from kippwort.annotate.tasks.check import Check
from kippwort.annotate.tasks.misplacements import Misplacements
from kippwort.annotate.tasks.portrayals import Portrayals
from kippwort.annotate.tasks.ratings import Ratings
from kippwort.annotate.tasks.shifters import Shifters
from kippwort.corpus.documents import Inputs

ADJECTIVES = {"müde": 0.5, "stur": 0.7, "frech": 1.05, "gemein": 1.5, "böse": 2.25, "widerlich": 3.0}
PHRASES = [
    f"der {adjective}e {noun}" for noun in ("Mörder", "Lügner", "Chef", "Gast") for adjective in ("übl", "feig", "faul")
]
# Two families that the prior ranks in the order given: the learner can tell them apart only by their labels.
VERBS = ["backen", "lindern", "kochen", "braten", "dünsten", "mildern", "mindern", "dämpfen"]
EASING = {"lindern", "mildern", "mindern", "dämpfen"}
TEXTS = [
    "😀 <b>Der Minister</b> ist ein Lügner. <img src=x onerror=\"document.title='run'\">",
    "Unser Torwart ist ein Versager.",
    "=1+1 Die Nachbarin ist eine Betrügerin.",
]


@pytest.fixture
def annotate(invoke):
    """Run a subcommand and give its standard output."""
    return lambda *arguments: invoke("annotate", *arguments).stdout


@pytest.fixture
def judge():
    """Record answers given by the items' text. A plain string answers the first field."""

    def record(task, annotator, answers):
        items = {task.text(item): item for item in range(len(task.items))}
        for text, answer in answers.items():
            item = items[text]
            given = {task.fields(item)[0].name: answer} if isinstance(answer, str) else answer
            task.store.record(annotator, item, task.read_answer(item, given))

    return record


@pytest.fixture
def ratings(tmp_path):
    return open_task(Ratings.create(tmp_path / "ratings.db", ADJECTIVES).path)


@pytest.fixture
def best_worst(tmp_path):
    return open_task(BestWorst.create(tmp_path / "scaling.db", ADJECTIVES, rounds=8, seed=0).path)


@pytest.fixture
def misplacements(tmp_path):
    return open_task(Misplacements.create(tmp_path / "ranking.db", PHRASES).path)


@pytest.fixture
def make_shifters(tmp_path):
    def make(sample=0, known=()):
        notes = {"glosses": ["weniger schlimm machen"], "translations": ["ease"], "sentences": ["Das hilft sehr."]}
        verbs = VERBS + [verb for verb, _ in known]
        family = np.array([[3.0, 0] if verb in EASING else [0, 3.0] for verb in verbs])
        evidence = WordEvidence(-0.1 * np.arange(len(verbs)), family)
        items, labels = [{"text": verb, **notes} for verb in VERBS], [label for _, label in known]
        return open_task(Shifters.create(tmp_path / "verbs.db", items, evidence, labels, sample, seed=1).path)

    return make


@pytest.fixture
def shifters(make_shifters):
    return make_shifters()


@pytest.fixture(scope="session")
def records():
    from kippwort import Analyzer

    return list(Analyzer().pipe(TEXTS))


@pytest.fixture
def make_portrayals(tmp_path, record):
    """A task over saved records, in which each [actor] is what the analyser took for a target."""

    def make(*marked):
        lines = (json.dumps(record(text, number).to_dict()) + "\n" for number, text in enumerate(marked, 1))
        (path := tmp_path / "records.jsonl").write_text("".join(lines), encoding="utf-8")
        return open_task(Portrayals.create(tmp_path / "marks.db", Inputs([path]), size=100, seed=0).path)

    return make


@pytest.fixture
def portrayals(make_portrayals):
    return make_portrayals("😀 Herr Lang, [Ihr] Gesetz ist <b>Murks</b>.\nDie Union nennt Anna Berg völlig naiv.")


@pytest.fixture
def check(tmp_path, records):
    return open_task(Check.create(tmp_path / "check.db", records, "targets", size=10, seed=0).path)
