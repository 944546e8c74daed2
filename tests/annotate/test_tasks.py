import json
from dataclasses import replace

import numpy as np
import pytest

from kippwort import Analyzer, InputError, analyze
from kippwort.annotate.learner import WordEvidence
from kippwort.annotate.results import disagreements, figures
from kippwort.annotate.tasks import open_task
from kippwort.annotate.tasks.check import Check
from kippwort.annotate.tasks.shifters import Shifters
from kippwort.build.intensity import misplacement, raters
from kippwort.build.shifters.labels import ShifterLabel, read_labels
from kippwort.lexicon import Lexicon

EVEN = WordEvidence(np.zeros(1), np.ones((1, 1)))


def measured(task):
    return {figure.measure: figure for figure in figures(task, task.store.standing())}


def texts(task, items=None):
    return [task.text(item) for item in (range(len(task.items)) if items is None else items)]


def test_agreement_on_ratings(ratings, judge, annotate):
    judge(ratings, "Anna", dict(zip(texts(ratings), ["0", "1", "2", "3", "4", "4"], strict=True)))
    judge(ratings, "Ben", dict(zip(texts(ratings), ["0", "2", "4", "3", "1", "skip"], strict=True)))
    found = measured(ratings)
    # Rank differences 0, 1, 2, 0, 3 give 1 - 6 × 14 / 120. Two of five agree, where chance gives one.
    assert found["rho: Anna and Ben"][1:] == (pytest.approx(0.3), None, None, 5)
    assert found["kappa: Anna and Ben"].value == pytest.approx(0.25)
    assert found["rho: Ben and given values"].value == pytest.approx(0.3)
    assert found["skipped"].value == 1
    assert [each.identity["word"] for each in disagreements(ratings, ratings.store.standing())] == [
        "böse",
        "frech",
        "stur",
    ]
    listed = annotate("disagreements", ratings.store.path, "--format", "tsv").splitlines()
    assert listed[:2] == ["item\tword\tAnna\tBen", "5\tböse\tExtremely negative\tJust a bit negative"]
    assert "kappa: Anna and Ben\t0.25\t\t\t5" in annotate("status", ratings.store.path, "--format", "tsv")


def test_agreement_without_variation_or_overlap_has_no_value(ratings, judge):
    for name, word in (("Anna", "müde"), ("Ben", "müde"), ("Cem", "stur")):
        judge(ratings, name, {word: "1"})
    assert {figure.value for name, figure in measured(ratings).items() if name.startswith(("kappa", "rho"))} == {None}


@pytest.mark.parametrize("kind", ["ratings", "best_worst", "misplacements", "shifters", "check", "portrayals"])
def test_a_new_task_has_a_status_and_no_export(request, annotate, kind):
    path = request.getfixturevalue(kind).store.path
    assert "measure" in annotate("status", path)
    with pytest.raises(InputError, match="is judged yet"):
        annotate("export", path)


def test_ratings_feed_intensity(ratings, judge, annotate, tmp_path):
    judge(ratings, "Anna", {"müde": "0", "böse": "4", "stur": "skip"})
    judge(ratings, "Ben", {"müde": "1"})
    annotate("export", ratings.store.path, "-o", tmp_path / "out.csv")
    assert raters.read_ratings(tmp_path / "out.csv") == {"Anna": {"müde": 0, "böse": 4}, "Ben": {"müde": 1}}
    assert "stur\tAnna\tskipped\tpage" in annotate("export", ratings.store.path, "--judgements")


def test_best_worst_scaling_recovers_the_order(best_worst, annotate, tmp_path):
    values = best_worst.store.settings["values"]
    for item, content in enumerate(best_worst.items):
        least, *_, most = sorted(content["words"], key=values.get)
        best_worst.store.record("Anna", item, best_worst.read_answer(item, {"most": most, "least": least}))
    found = measured(best_worst)
    assert found["rho: scores and given values"].value > 0.9
    assert found["rho: split-half reliability"].value > 0.7
    annotate("export", best_worst.store.path, "-o", tmp_path / "out.tsv")
    scores = raters.read_ratings(tmp_path / "out.tsv")["Anna"]
    assert (scores["müde"], scores["widerlich"]) == (0, 4)
    for answer, message in (({"most": "1", "least": "1"}, "the same word"), ({"most": "1"}, "least is missing")):
        with pytest.raises(InputError, match=message):
            best_worst.read_answer(0, answer)


def test_misplacements_feed_intensity_with_the_same_figures(misplacements, judge, annotate, tmp_path):
    phrases = texts(misplacements)
    for name, marks in (("Anna", {0: "down", 1: {"place": "down", "error": "irony"}, 2: "up"}), ("Ben B.", {0: "up"})):
        judge(misplacements, name, {phrase: marks.get(at, "fits") for at, phrase in enumerate(phrases)})
    annotate("export", misplacements.store.path, "-o", tmp_path / "marks.tsv")
    sheets = [misplacement.read_sheet(tmp_path / f"marks.{name}.tsv") for name in ("anna", "ben-b")]
    theirs, ours = [figure.value for figure in misplacement.figures(sheets)], measured(misplacements)
    assert theirs == [0.25, 1.0, 0.083, 0.833, 0.429]
    assert ours["noise rate: Anna"].value == 0.25
    assert ours["kappa: Anna and Ben B."].value == pytest.approx(3 / 7)


def test_up_against_down_is_no_disagreement_in_any_figure(misplacements, judge):
    for name, marks in (("Anna", ["up", "fits", "up"]), ("Ben", ["down", "fits", "fits"])):
        judge(misplacements, name, dict(zip(texts(misplacements), marks, strict=False)))
    assert [each.item for each in disagreements(misplacements, misplacements.store.standing())] == [2]
    assert measured(misplacements)["observed agreement: Anna and Ben"].value == pytest.approx(2 / 3)


def test_best_worst_agreement_counts_tuples(best_worst):
    for item in range(10):
        for name, least in (("Anna", "2"), ("Ben", "3")):
            best_worst.store.record(name, item, {"most": "1", "least": least})
    found = measured(best_worst)
    assert (found["observed agreement: Anna and Ben"][1:], found["kappa: Anna and Ben"].items) == (
        (0.5, None, None, 10),
        10,
    )


def test_labels_reorder_the_queue_and_undo_takes_that_back(shifters, judge):
    first = texts(shifters, shifters.queue())
    judge(shifters, "Anna", {"backen": "no", "lindern": "yes"})
    shifters.learn()
    assert texts(shifters, shifters.queue())[:5] == ["backen", "lindern", "mildern", "mindern", "dämpfen"]
    assert shifters.hint().startswith("Shifters: 1 found, about 3 unfound")
    for _ in range(2):
        shifters.store.undo("Anna", shifters.store.latest("Anna").id)
    shifters.learn()
    assert texts(shifters, shifters.queue()) == first


def test_labels_that_exist_teach_the_model(make_shifters):
    task = make_shifters(known=[("lindern", True), ("grillen", False)])
    assert texts(task, task.queue())[:4] == ["lindern", "mildern", "mindern", "dämpfen"]
    assert len(list(task.queue())) == 8


def test_the_random_sample_is_kept_apart(make_shifters, judge, annotate, tmp_path):
    task = make_shifters(sample=3)
    sample = texts(task, task.queue("random"))[:3]
    judge(task, "Anna", {verb: "yes" if "nd" in verb else "no" for verb in texts(task, task.queue("model"))[:5]})
    task.learn()
    assert texts(task, task.waiting(task.store.judged("Anna"))) == sample
    judge(task, "Anna", dict(zip(sample, ["yes", "no", "no"], strict=True)))
    assert measured(task)["share of shifters in the random sample"].value == pytest.approx(1 / 3)
    with pytest.raises(InputError, match="needs its own file"):
        annotate("export", task.store.path)
    annotate("export", task.store.path, "-o", tmp_path / "labels.tsv")
    assert list(read_labels([tmp_path / "labels.random.tsv"])) == sample
    assert read_labels([tmp_path / "labels.model.tsv"]).keys() == set(texts(task)) - set(sample)
    assert annotate("export", task.store.path, "--part", "random").count("\trandom\n") == 3


def test_shifter_labels_feed_shifters_and_the_analyser(shifters, judge, annotate, tmp_path):
    detailed = {"shifter": "yes", "scope": "dative", "direction": "negative"}
    judge(shifters, "Anna", {"kochen": detailed, "braten": "yes", "lindern": "no", "backen": "yes"})
    judge(shifters, "Ben", {"kochen": {"shifter": "yes", "scope": "auf"}, "backen": "no"})
    annotate("export", shifters.store.path, "-o", path := tmp_path / "labels.tsv")
    labels = read_labels([path])
    assert {verb: label.is_shifter for verb, label in labels.items()} == {
        "kochen": True,
        "braten": True,
        "lindern": False,
    }
    assert labels["kochen"] == ShifterLabel(True, "dative,auf", "negative")
    lexicon = Lexicon([path])
    scopes = [lexicon.entry(verb, "verb").scope for verb in labels]
    assert scopes == [("dative", "auf"), ("object", "clause"), ()]


def test_confirming_a_shifter_changes_nothing(tmp_path, annotate):
    task = open_task(Shifters.create(tmp_path / "verbs.db", [{"text": "verderben"}], EVEN, [], 0, 0).path)
    task.store.record("Anna", 0, {"shifter": "yes"})
    annotate("export", task.store.path, "-o", path := tmp_path / "labels.tsv")
    assert Lexicon([path]).entry("verderben", "verb").direction == "positive"
    assert Analyzer(path).analyze("Das verdirbt den Betrug.").cues == analyze("Das verdirbt den Betrug.").cues


def test_an_export_has_the_same_files_early_and_late(make_shifters, misplacements, judge, annotate, tmp_path):
    def exported(task, folder):
        (tmp_path / folder).mkdir(exist_ok=True)
        annotate("export", task.store.path, "-o", tmp_path / folder / "out.tsv")
        return {path.name: path.read_bytes().count(b"\n") - 1 for path in (tmp_path / folder).iterdir()}

    verbs = make_shifters(sample=3)
    drawn, *_, chosen = texts(verbs, verbs.queue())
    judge(verbs, "Anna", {drawn: "no"})
    assert exported(verbs, "verbs") == {"out.random.tsv": 1, "out.model.tsv": 0}
    verbs.store.undo("Anna", verbs.store.latest("Anna").id)
    judge(verbs, "Anna", {chosen: "yes"})
    assert exported(verbs, "verbs") == {"out.random.tsv": 0, "out.model.tsv": 1}
    judge(misplacements, "Ben-B", dict.fromkeys(texts(misplacements)[:2], "up"))
    assert exported(misplacements, "marks") == {"out.ben-b.tsv": 2}
    judge(misplacements, "Ben B.", {texts(misplacements)[0]: "up"})
    assert exported(misplacements, "marks") == {"out.ben-b.tsv": 2, "out.ben-b.2.tsv": 1}


def test_lists_of_a_check_name_the_finding(check, judge, annotate):
    text, claim = texts(check)[0], check.fields(0)[0].prompt
    judge(check, "Anna", {text: "right"})
    judge(check, "Ben", {text: "wrong"})
    for arguments in (("disagreements", "--format", "tsv"), ("export", "--judgements")):
        header, row, *_ = annotate(*arguments, check.store.path).splitlines()
        assert (header.split("\t")[1], row.split("\t")[1]) == ("finding", claim)


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("Er ist ein missratener Sohn.", "missratener"),
        ("Die Reform missriet leider völlig.", "missriet"),
        ("Das ist ein rechtsextremistischer Verein.", "rechtsextremistischer"),
        ("Wir ärgern uns sehr.", "ärgern"),
        ("Das ist ein Öl-verseuchter Strand.", "Öl-verseuchter"),
        ("Der Wirt ist ein möchtegern-Gauner.", "möchtegern-Gauner"),
        ("Dort wohnen die Miet-Betrüger.", "Miet-Betrüger"),
    ],
)
def test_a_word_that_is_called_neutral_is_no_cue_afterwards(annotate, tmp_path, text, word):
    def cues(record):
        return tuple(
            cue for cue in record.cues if cue.start < text.index(word) + len(word) and text.index(word) < cue.end
        )

    record = analyze(text)
    task = open_task(Check.create(tmp_path / "check.db", [replace(record, cues=cues(record))], "cues", 1, 0).path)
    task.store.record("Anna", 0, {"verdict": "1"})
    annotate("export", task.store.path, "-o", path := tmp_path / "corrections.tsv")
    assert cues(Analyzer(path).analyze(text)) == ()


def test_precision_has_wilsons_interval(check, judge):
    judge(check, "Anna", dict(zip(texts(check), ["right", "right", "1"], strict=True)))
    assert measured(check)["precision"][1:] == pytest.approx((2 / 3, 0.2077, 0.9385, 3), abs=1e-4)
    judge(check, "Ben", {texts(check)[0]: "wrong"})
    assert measured(check)["precision"].value == 0.5


def test_a_correction_changes_the_analysis(check, judge, annotate, tmp_path):
    text = "Unser Torwart ist ein Versager."
    judge(check, "Anna", {text: "Wrong: Versager is neutral"})
    annotate("export", check.store.path, "-o", path := tmp_path / "corrections.tsv")
    assert path.read_text(encoding="utf-8") == "lemma\tpos\tpolarity\tscope\nVersager\tnoun\tneutral\t\n"
    assert [bool(next(iter(Analyzer(lexicons=files).pipe([text]))).targets) for files in ([], [path])] == [True, False]
    judge(check, "Ben", {text: "right"})
    with pytest.raises(InputError, match="no corrections"):
        annotate("export", check.store.path)


def test_a_check_is_made_from_saved_results_only(annotate, tmp_path):
    record = next(iter(Analyzer().pipe(["Die Salbe lindert die Schmerzen."])))
    (results := tmp_path / "results.jsonl").write_text(json.dumps(record.to_dict()) + "\n", encoding="utf-8")
    annotate("new", "check", tmp_path / "cues.db", results, "--unit", "cues")
    (field,) = open_task(tmp_path / "cues.db").fields(0)
    assert field.prompt == "“Schmerzen” counts as positive here."
    assert field.choices[-1].label == "Wrong: lindern is no shifter"
    with pytest.raises(InputError, match="hold no targets"):
        annotate("new", "check", tmp_path / "targets.db", results)
    (tmp_path / "posts.txt").write_text(record.text, encoding="utf-8")
    with pytest.raises(InputError, match="First run: kippwort analyze"):
        annotate("new", "check", tmp_path / "raw.db", tmp_path / "posts.txt")
