import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kippwort import InputError
from kippwort.annotate.results import disagreements, figures
from kippwort.annotate.server import Desk, make_app
from kippwort.annotate.tasks import open_task
from kippwort.study.marks import checked, findings_in, shared
from kippwort.study.passages import Passage


def finding(text, actor, role="target", voice="writer", **more):
    def span(words):
        return [text.index(words), text.index(words) + len(words)]

    spans = {key: list(map(span, value)) if isinstance(value, list) else span(value) for key, value in more.items()}
    plain = {"mentions": [], "evidence": [], "name": None, "speaker": None}
    return {"role": role, "voice": voice, "anchor": span(actor), **plain, **spans}


def mark(task, annotator, marks):
    """`marks` has the actors of each text, by its identifier."""
    for item, content in enumerate(task.items):
        if content["id"] in marks:
            each = ((actor,) if isinstance(actor, str) else actor for actor in marks[content["id"]])
            sent = json.dumps([finding(content["text"], *arguments) for arguments in each])
            task.store.record(annotator, item, task.read_answer(item, {"findings": sent}))


@pytest.fixture
def corpus(make_portrayals):
    return make_portrayals("Der [Wirt] lügt.", "Der [Gast] isst.", "Die Wirtin betrügt den Koch.", "Der [Rat] irrt.")


def test_the_analysers_precision_and_recall(corpus):
    mark(corpus, "Anna", {1: ["Wirt"], 2: [], 3: ["Wirtin", ("Koch", "victim")], 4: ["Rat"]})
    found = {each.measure: (each.value, each.items) for each in figures(corpus, corpus.store.standing())}
    assert found["precision: target"] == found["recall: target"] == (2 / 3, 3)
    assert (found["precision: victim"], found["recall: victim"]) == ((None, 0), (0, 1))
    assert found["texts with an attack: as marked"] == (0.75, 4)


def test_what_only_one_of_two_marks_is_a_disagreement_and_does_not_count(corpus):
    mark(corpus, "Anna", {1: ["Wirt"], 2: [], 3: ["Wirtin"], 4: ["Rat"]})
    mark(corpus, "Ben", {1: ["Der Wirt"], 2: [], 3: ["Wirtin", "Koch"], 4: []})
    found = {each.measure: (each.value, each.items) for each in figures(corpus, corpus.store.standing())}
    assert found["precision: target"] == found["recall: target"] == (0.5, 2)
    assert (found["F1, target: Anna and Ben"], found["kappa: Anna and Ben"]) == ((4 / 6, 4), (0.5, 4))
    disputed = {each.identity["text"]: each.answers for each in disagreements(corpus, corpus.store.standing())}
    assert disputed.keys() == {"Die Wirtin betrügt den Koch.", "Der Rat irrt."}
    assert disputed["Der Rat irrt."] == {"Anna": "Rat: target, writer", "Ben": "nobody"}


def test_the_export_has_each_marked_text_once(corpus, annotate, tmp_path):
    def exported(*options):
        rows = map(json.loads, annotate("export", corpus.store.path, *options).splitlines())
        return {row["id"]: [row["text"][slice(*each["anchor"])] for each in row["findings"]] for row in rows}

    mark(corpus, "Cem", {1: [], 2: [], 3: ["Koch"]})
    mark(corpus, "Ben", {1: ["Wirt"], 3: ["Wirtin"]})
    mark(corpus, "Anna", {1: ["Wirt"]})
    corpus.store.record("Anna", next(corpus.waiting(corpus.store.judged())), {})
    assert exported() == {1: ["Wirt"], 2: [], 3: ["Koch"]}
    assert exported("--part", "ben") == {1: ["Wirt"], 3: ["Wirtin"]}
    for _ in range(2):
        annotate("export", corpus.store.path, "-o", path := tmp_path / "marks.jsonl")
    rows = {row["id"]: row for row in map(json.loads, path.read_bytes().splitlines())}
    assert rows[2] == {"format": 1, "id": 2, "text": "Der Gast isst.", "findings": []}
    assert Passage.from_labels(rows[1]["text"], rows[1]).findings[0][:4] == ("target", "writer", (4, 8), ((4, 8),))
    for arguments, message in ((("export", "-o", tmp_path / "marks.csv"), "JSON Lines"), (("sheet",), "no sheets")):
        with pytest.raises(InputError, match=message):
            annotate(*arguments, corpus.store.path)


def test_shares_are_corrected_by_the_task_file_as_by_its_export(make_portrayals, ratings, annotate, command, tmp_path):
    task = make_portrayals(*(f"Der [Wirt] {number} lügt." for number in range(80)))
    records = tmp_path / "records.jsonl"

    def shares(*options):
        done = command("analyze", records, "--table", "actors", *options)
        return done.returncode, done.stdout, done.stderr

    assert "holds no marked texts" in shares("--validated", task.store.path)[2]
    assert "is a ratings task" in shares("--validated", ratings.store.path)[2]
    mark(task, "Anna", {number: ["Wirt"] * (number % 2) for number in range(1, 61)})
    annotate("export", task.store.path, "-o", export := tmp_path / "marks.jsonl")
    code, table, said = shares("--validated", task.store.path)
    assert (code, table, said) == shares("--validated", export)
    assert "precision 0.50 (30 of 60) and recall 1.00" in said
    assert table != shares()[1]


def test_an_actor_counts_once_for_a_role_and_voice(portrayals):
    text = portrayals.text(0)
    sent = [
        finding(text, "Ihr", mentions=["Lang"], evidence=["Murks"], speaker="Union"),
        finding(text, "Lang", evidence=["Gesetz"], name="Lang"),
    ]
    (joined,) = json.loads(portrayals.read_answer(0, {"findings": json.dumps(sent)})["findings"])
    assert joined == finding(text, "Ihr", mentions=["Ihr", "Lang"], evidence=["Gesetz", "Murks"], name="Lang")


LETTERS = st.sampled_from("abcdef")


@given(st.lists(st.tuples(LETTERS, st.sampled_from(["target", "victim"]), st.lists(LETTERS, max_size=2)), max_size=6))
def test_checking_loses_no_mention_and_changes_nothing_the_second_time(drawn):
    text = "abcdef"
    answer = checked(json.dumps([finding(text, actor, role, mentions=more) for actor, role, more in drawn]), text)
    kept = [(each.role, text[start]) for each in findings_in(answer) for start, _ in each.mentions]
    assert sorted(kept) == sorted({(role, letter) for actor, role, more in drawn for letter in (actor, *more)})
    assert checked(answer["findings"], text) == answer
    assert shared(findings_in(answer), findings_in(answer)) == (2 * len(findings_in(answer)),) * 2


@pytest.mark.parametrize(
    "change", [{"role": "hero"}, {"anchor": [5, 999]}, {"anchor": [3, 3]}, {"name": [0.5, 2]}, {"evidence": 1}]
)
def test_faulty_marks_are_refused(portrayals, change):
    with pytest.raises(InputError, match="no marks in this text"):
        portrayals.read_answer(0, {"findings": json.dumps([finding(portrayals.text(0), "Ihr") | change])})


def test_the_page_gets_the_same_whatever_the_analyser_found(make_portrayals):
    views = []
    for marked in ("Der [Wirt] lügt.", "Der Wirt lügt."):
        task = make_portrayals(marked)
        views.append(
            make_app(Desk(task)).test_client().post(f"/{task.store.secret}/show", json={"annotator": "A"}).json
        )
        task.store.path.unlink()
    assert views[0] == views[1]
    assert views[0]["card"]["words"] == [[0, 3], [4, 8], [9, 13]]


def test_a_sample_of_a_table_is_the_sample_of_its_records(annotate, command, tmp_path):
    rows = "".join(f"p{number};Der Wirt {number} ist ein Lügner.;geheim\n" for number in range(30))
    (posts := tmp_path / "posts.csv").write_text(f"id;Beitrag;Notiz\nleer;;x\n{rows}", encoding="cp1252")
    command("analyze", posts, "--text", "Beitrag", "-o", records := tmp_path / "records.jsonl").check_returncode()
    annotate("new", "portrayals", tmp_path / "a.db", posts, "--text", "Beitrag", "--size", 5)
    annotate("new", "portrayals", tmp_path / "b.db", records, "--size", 5)
    one, other = open_task(tmp_path / "a.db"), open_task(tmp_path / "b.db")
    assert one.items == other.items
    assert (len(one.items), one.store.settings["population"]) == (5, 30)
    assert all(item["portrayals"] for item in one.items)
    assert b"geheim" not in one.store.path.read_bytes()


def test_a_sample_of_a_list_inside_json(annotate, tmp_path):
    lists = {"drafts": [{"text": "Das kommt noch."}], "sent": [{"text": "Der Wirt lügt."}]}
    (path := tmp_path / "posts.json").write_text(json.dumps(lists), encoding="utf-8")
    annotate("new", "portrayals", tmp_path / "a.db", path, "--posts", "sent")
    assert [item["text"] for item in open_task(tmp_path / "a.db").items] == ["Der Wirt lügt."]


@pytest.mark.parametrize(("text", "message"), [("id,text\n1,\n", "no text"), ("Wort " * 20_001, "Split the")])
def test_nothing_to_mark_or_too_much_at_once(annotate, tmp_path, text, message):
    (path := tmp_path / ("posts.csv" if "," in text else "posts.txt")).write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=message):
        annotate("new", "portrayals", tmp_path / "a.db", path)
    assert not (tmp_path / "a.db").exists()


def test_markup_cannot_be_selected(make_portrayals):
    card = make_portrayals("Tom &amp; Eva<br>sind\\nLÃ¼gner").card(0)
    assert [card["text"][start:end] for start, end in card["words"]] == ["Tom", "Eva", "sind", "LÃ¼gner"]
