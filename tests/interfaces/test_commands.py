import subprocess
import sys

import pytest


def rows(run):
    header, *lines = (line.split("\t") for line in run.stdout.splitlines())
    return [dict(zip(header, line, strict=True)) for line in lines]


def test_explain_shows_the_evidence_and_keeps_text_as_text(command):
    run = command("explain", "[bold]\x1b[31m Der Wirt ist nicht ehrlich.")
    assert "nicht (negation)" in run.stdout and "target" in run.stdout
    assert "[bold]" in run.stdout and "\x1b" not in run.stdout


def test_lookup_keeps_the_order_and_scores_unknown_words(command):
    words = ["Tisch", "LÜGNERN", "lindern", "Parkplatzgauner", "Muslimin", "auf die Nerven gehen", "qxzv"]
    found = rows(command("lookup", "--file", "-", stdin="\n".join(words)))
    assert list(found[0]) == ["word", "value", "shifter", "actor", "source"]
    assert [row["word"] for row in found] == words
    assert [float(row["value"]) < 0 for row in found] == [False, True, False, True, False, True, False]
    assert [row["word"] for row in found if float(row["shifter"]) > 0.5] == ["lindern"]
    assert [row["word"] for row in found if float(row["actor"]) > 0.5] == ["LÜGNERN", "Parkplatzgauner", "Muslimin"]


def test_lookup_takes_what_is_no_word(command):
    odd = ["*", "***", "#*", "#", "a-", "İ", "42", "x" * 100]
    assert [(row["word"], row["value"]) for row in rows(command("lookup", *odd))] == [(each, "0.0") for each in odd]


def test_an_error_is_one_message_and_a_failing_status(command, tmp_path):
    run = command("lookup", "gut", "--lexicon", tmp_path / "absent.tsv")
    assert (run.returncode, run.stdout) == (1, "")
    assert run.stderr.startswith("kippwort: cannot read") and "Traceback" not in run.stderr


def test_redirected_output_is_utf_8_whatever_the_code_page(command):
    run = command("explain", "Der Wirt lügt 🤥", PYTHONIOENCODING="cp1252")
    assert run.returncode == 0 and "Der Wirt lügt 🤥" in run.stdout


def test_a_cache_that_cannot_be_written_is_named_or_done_without(command, tmp_path):
    (blocked := tmp_path / "file").touch()
    assert float(rows(command("lookup", "Lügnern", KIPPWORT_CACHE=str(blocked)))[0]["value"]) < 0


def test_analysing_needs_no_heavy_library():
    code = "import sys, kippwort; kippwort.analyze('Du Idiot'); print({'spacy', 'torch', 'sklearn'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"


def test_help_and_lookup_load_no_network():
    code = "import sys, kippwort.cli.app, kippwort.analysis.lookup; print('onnxruntime' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "False\n"


@pytest.mark.parametrize(
    ("absent", "arguments", "extra"),
    [
        ("sklearn", "annotate status verbs.db", "build"),
        ("torch", "reader draw 1", "bert"),
        ("torch", "explain gut --reader large", "bert"),
    ],
)
def test_a_missing_extra_is_named(absent, arguments, extra):
    code = f"import sys; sys.modules[{absent!r}] = None; from kippwort.__main__ import main; main()"
    run = subprocess.run([sys.executable, "-c", code, *arguments.split()], capture_output=True, text=True)
    assert (run.returncode, run.stderr.count("\n")) == (1, 1)
    assert f'pip install ".[{extra}]"' in run.stderr
