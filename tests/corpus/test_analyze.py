import json

import pytest
from typer.testing import CliRunner

from kippwort.analysis.analyzer import Analyzer
from kippwort.cli.app import app
from kippwort.corpus import batches
from kippwort.errors import InputError
from kippwort.formats import ERROR, read_table

POSTS = (
    "ID;Text;Quelle;polarity\n1;Der Minister ist ein Betrüger.;Blog;x\n2;;Forum;y\n3;@nutzer42 ist ein Lügner;Blog;z\n"
)


@pytest.fixture(scope="module", autouse=True)
def keep_the_analyser_between_runs():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("kippwort.corpus.run.forget_analyzer", lambda: None)
        yield


@pytest.fixture
def posts(tmp_path):
    (path := tmp_path / "posts.csv").write_bytes(POSTS.encode("cp1252"))
    return path


def analyze(*arguments):
    return CliRunner().invoke(app, ["analyze", *map(str, arguments)], catch_exceptions=False)


def rows(path):
    with read_table(path, ("id", "text", "actor")) as table:
        return [{column: row.text(column) for column in table.columns} for row in table]


def test_a_windows_export_gives_one_record_for_each_row(posts):
    records = list(map(json.loads, analyze(posts).stdout.splitlines()))
    assert [(each["id"], each["meta"]["Quelle"], [p["actor"] for p in each["portrayals"]]) for each in records] == [
        ("1", "Blog", ["Minister"]), ("2", "Forum", []), ("3", "Blog", ["@nutzer42"]),
    ]  # fmt: skip


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "parquet"])
def test_a_table_of_documents_keeps_the_users_columns(posts, suffix):
    analyze(posts, "-o", output := posts.with_name(f"out.{suffix}"))
    first, _, last = rows(output)
    assert (first["Quelle"], first["input_polarity"], first["targets"]) == ("Blog", "x", "Minister")
    assert float(first["polarity"]) < 0 < float(first["hostility"])
    assert last["text"] == "@nutzer42 ist ein Lügner"
    assert sorted(each.name for each in posts.parent.iterdir()) == [output.name, "posts.csv"]


def test_saved_records_give_the_same_tables_without_the_analyser(posts, monkeypatch):
    analyze(posts, "-o", saved := posts.with_name("saved.jsonl.gz"))
    direct = [analyze(posts, "--table", table).stdout for table in ("portrayals", "actors")]
    monkeypatch.setattr(batches, "_analyzer", None)
    assert [analyze(saved, "--table", table).stdout for table in ("portrayals", "actors")] == direct
    assert json.loads(direct[0].splitlines()[0])["quotation"] == "Der Minister ist ein Betrüger."


def test_one_bad_document_does_not_end_the_run(posts, monkeypatch):
    monkeypatch.setattr("kippwort.analysis.analyzer.LONGEST_TEXT", 25)
    posts.write_text(POSTS + "4;zu;viele;Zellen;hier\n", encoding="utf-8")
    result = analyze(posts)
    records = list(map(json.loads, result.stdout.splitlines()))
    assert [(ERROR in each["meta"], len(each["portrayals"])) for each in records] == [
        (True, 0), (False, 0), (False, 1), (True, 0),
    ]  # fmt: skip
    assert "line 2: a text has 30 characters" in result.stderr
    assert "line 5: it has 5 cells" in result.stderr
    with pytest.raises(InputError, match="line 2"):
        analyze(posts, "--strict")


def test_the_input_is_never_overwritten(posts):
    with pytest.raises(InputError, match="also an input"):
        analyze(posts, "-o", posts)
    assert posts.read_bytes() == POSTS.encode("cp1252")


@pytest.fixture
def unfinished(posts, monkeypatch):
    """An output whose run was interrupted after its second document, and the texts analysed since."""
    analysed, pipe = [], Analyzer.pipe
    interruptions = [KeyboardInterrupt]

    def watched(self, documents):
        documents = list(documents)
        if interruptions and documents[0].id == "3":
            raise interruptions.pop()
        analysed.extend(each.id for each in documents)
        return pipe(self, documents)

    monkeypatch.setattr("kippwort.batching.BATCH_DOCUMENTS", 1)
    monkeypatch.setattr(Analyzer, "pipe", watched)
    (output := posts.with_name("out.jsonl")).write_text("earlier")
    assert analyze(posts, "-o", output).exit_code
    assert output.read_text() == "earlier"
    analysed.clear()
    return output, analysed


def test_a_run_resumes_after_a_half_written_record(posts, unfinished):
    output, analysed = unfinished
    (journal,) = posts.parent.glob(".*/records.jsonl")
    journal.write_bytes(journal.read_bytes()[:-1])
    analyze(posts, "-o", output)
    assert analysed == ["2", "3"]
    assert output.read_text(encoding="utf-8") == analyze(posts).stdout


@pytest.mark.parametrize("change", ["text", "column", "option", "lexicon", "fresh"])
def test_a_run_does_not_resume_across_a_change(posts, unfinished, change):
    output, analysed = unfinished
    edits = {"text": ("Betrüger", "Held"), "column": ("Blog;x", "Zeitung;x")}
    posts.write_text(POSTS.replace(*edits.get(change, ("", ""))), encoding="utf-8")
    (lexicon := posts.with_name("own.tsv")).write_text("lemma\tpos\tpolarity\nBetrüger\tnoun\tpositive\n", "utf-8")
    options = {"option": ["--text", "Quelle"], "lexicon": ["--lexicon", lexicon], "fresh": ["--fresh"]}.get(change, [])
    analyze(posts, "-o", output, *options)
    assert analysed == ["1", "2", "3"]
    assert output.read_text(encoding="utf-8") == analyze(posts, *options).stdout
