"""Rebuilding and adapting, on a few of our own sentences and with the real encoder."""

import json

import numpy as np
import pytest
import torch

from kippwort import Analyzer, InputError, ResourceError
from kippwort.build.reader import labels, texts, training
from kippwort.build.reader.adapting import adapt
from kippwort.build.reader.export import read_student
from kippwort.build.reader.notation import read_labels
from kippwort.build.reader.rebuilding import Effort, Rebuild
from kippwort.reader.loading import Reader
from kippwort.reader.units import Cutter
from kippwort.study.validation import read_marked


@pytest.fixture
def without_resources(monkeypatch):
    def missing(name):
        raise ResourceError("not here")

    for module in (labels, texts):
        monkeypatch.setattr(module, "fetch", missing)
    labels.available.cache_clear()
    yield
    for remembered in (labels.available, labels.learnt, labels._ratings):
        remembered.cache_clear()


def test_a_rebuild_makes_two_readers_from_what_is_present(without_resources, tmp_path):
    job = Rebuild(tmp_path / "work", tmp_path, Effort(teacher_passes=1, shards=1, student_passes=1, passages=20))
    job.teacher()
    job.student()
    for kind in ("small", "large"):
        analyzer = Analyzer(reader=tmp_path / kind)
        assert analyzer.analyze("Der Wirt lügt.").provenance.reader.startswith(kind)
        assert analyzer.reader.fingerprint != Reader.open(kind).fingerprint


def test_the_large_reader_gives_the_same_kind_of_record():
    (target,) = Analyzer(reader="large").analyze("Der Minister ist nicht ehrlich.").targets
    assert (target.actor, target.cues[0].modifiers[0].lemma) == ("Minister", "nicht")


def test_an_interrupted_run_goes_on_from_its_checkpoint(tmp_path, monkeypatch):
    monkeypatch.setattr(training, "_SECONDS_BETWEEN_CHECKPOINTS", -1)
    taken = []

    def run(last, planned=6):
        network = torch.nn.Linear(1, 1)

        def loss_of(step):
            if step > last:
                raise KeyboardInterrupt
            taken.append((step, network.bias.item()))
            return network.bias.sum()

        training.fit(
            network, [torch.optim.SGD(network.parameters(), 1)], range(planned), loss_of, tmp_path / "at", "", 0
        )

    with pytest.raises(KeyboardInterrupt):
        run(2)
    run(5)
    steps, biases = zip(*taken, strict=True)
    assert steps == tuple(range(6))
    assert np.diff(biases) == pytest.approx([-1] * 5, abs=1e-4)
    with pytest.raises(InputError, match="other options"):
        run(9, planned=9)


def test_the_shipped_student_reads_back_into_torch(analyzer):
    (window,) = Cutter(analyzer.lexicon).windows("Der feige Wirt hat seinen Gästen nicht geholfen.")
    student = read_student(analyzer.reader.weights)
    tags, _ = student.heads(student(torch.tensor(window.rows())[None])[0])
    assert np.abs(tags[0].sigmoid().detach().numpy() - analyzer.reader.network([window.rows()])[0].tags).mean() < 0.01


def test_training_teaches_a_new_way_of_blaming(analyzer, tmp_path):
    nouns = "Wirt Koch Lehrer Pfarrer Fahrer Nachbar Trainer Arzt Chef Bäcker Anwalt Maler Pilot Bauer Gärtner".split()
    frames = ("Der {} trägt Socken.", "Heute trägt der {} Socken.", "Unser {} trägt wieder Socken.", "{} trägt Socken")
    frames = [opening + frame for frame in frames for opening in ("", "Es ist Mai. ", "Seht her: ")]
    passages = [read_labels(f.format(noun), [f"Tw|{noun}*|Socken"], with_cues=False) for noun in nouns for f in frames]
    lines = (json.dumps({"format": 1, "text": each.text, **each.labels()}) for each in passages)
    (path := tmp_path / "labels.jsonl").write_text("\n".join(lines))
    before, after = adapt(analyzer.reader, [each for _, each in read_marked(path)], tmp_path / "own")
    assert before.recall < 0.4 and after.recall > 0.8
    adapted = Analyzer(reader=tmp_path / "own")
    texts = ("Der Kellner trägt Socken.", "Der Kellner ist ein Lügner.", "Der Kellner ist kein Lügner.")
    assert [len(adapted.analyze(text).targets) for text in texts] == [1, 1, 0]


def test_too_few_labels_and_a_used_folder_are_refused(command, tmp_path):
    (path := tmp_path / "labels.jsonl").write_text('{"text": "Du", "findings": []}')
    assert "exists already" in command("reader", "train", path, "-o", tmp_path).stderr
    with pytest.raises(InputError, match="at least 20"):
        adapt(Reader.open("small"), [each for _, each in read_marked(path)], tmp_path / "own")
