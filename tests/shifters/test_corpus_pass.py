import gzip

import pytest

from kippwort.build import corpus_pass
from kippwort.build.corpus_pass import Reading, count_corpus, run_pass
from kippwort.build.vectors import load_vectors
from kippwort.errors import InputError
from kippwort.resources.pipelines import DEFAULT_PARSER, locate_pipeline


def conllu(*tokens):
    rows = (token.split() for token in tokens)
    lines = (
        f"{n}\t{form}\t{lemma}\t{pos}\t_\t_\t{head}\t{label}\t_\t_\n"
        for n, (form, lemma, pos, head, label) in enumerate(rows, 1)
    )
    return "# text\n" + "".join(lines) + "\n"


GAVE_UP = conllu(
    "Sie sie PRON 2 nsubj",
    "gab geben VERB 0 root",
    "jegliche jeglich DET 4 det",
    "Hoffnung Hoffnung NOUN 2 obj",
    "auf auf ADP 2 compound:prt",
)
BUILT = conllu(
    "Alte alt ADJ 2 amod",
    "Häuser Haus NOUN 5 nsubj:pass",
    "wurden werden AUX 5 aux:pass",
    "neu neu ADJ 5 advmod",
    "gebaut bauen VERB 0 root",
)


def test_text_and_conllu_give_the_same_patterns(invoke, tmp_path, monkeypatch):
    profile = tmp_path / "de.toml"
    profile.write_text(f"extends = 'de'\nparser = '{locate_pipeline(DEFAULT_PARSER)}'\ninherit_resources = false\n")
    monkeypatch.setenv("KIPPWORT_CACHE", str(tmp_path / "cache"))
    (tmp_path / "polarity.txt").write_text("Hoffnung POS=1 nomen\naufgeben NEG=0.7 verben\n")
    (tmp_path / "parsed.gz").write_bytes(gzip.compress((GAVE_UP + BUILT).encode()))
    (tmp_path / "plain.txt").write_text("Sie gab jegliche Hoffnung auf.\nDie Häuser wurden neu gebaut.\n", "cp1252")
    for name in ("parsed.gz", "plain.txt"):
        options = "--profile", profile, "--resource", f"polarity={tmp_path / 'polarity.txt'}"
        lines = invoke("shifters", "count", tmp_path / name, *options).stdout.splitlines()
        assert lines == ["lemma\tfrequency\tany\tclash\tanti", "aufgeben\t1\t1\t1\t0", "bauen\t1\t0\t0\t1"]


def test_a_parallel_pass_resumes_and_adds_up(tmp_path, own_cache, monkeypatch):
    monkeypatch.setattr(corpus_pass, "_SHARD_CHARACTERS", 300)
    corpus = tmp_path / "corpus.conllu"
    corpus.write_text("".join(f"# {n}\n{BUILT}" for n in range(9)), encoding="utf-8")
    lost, *kept = run_pass([corpus], jobs=2)
    stamps = [shard.stat().st_mtime_ns for shard in kept]
    lost.rename(lost.with_name(f"{lost.name}.partial"))  # As a killed run leaves it.
    counts = count_corpus([corpus])
    assert len(kept) > 2
    assert [shard.stat().st_mtime_ns for shard in kept] == stamps
    assert counts.attributes == {("alt", "Haus", "Alte Häuser"): 9}
    assert counts.objects == {("bauen", "Haus"): 9}


def test_particle_verbs_follow_the_language(tmp_path, own_cache):
    (tmp_path / "en.conllu").write_text(conllu("gave give VERB 0 root", "up up ADP 1 compound:prt"))
    assert count_corpus([tmp_path / "en.conllu"], Reading(particle_verb="{verb} {particle}")).verbs == {("give up",): 1}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (BUILT + "1\tkurz\n", "line 8"),
        (conllu("a a X 7 dep"), "outside it"),
        (conllu("a a X _ _"), "head"),
        ("", "no text"),
    ],
)
def test_broken_conllu(tmp_path, own_cache, text, message):
    (tmp_path / "bad.conllu").write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=message):
        count_corpus([tmp_path / "bad.conllu"])


def test_word2vec_learns_whole_lemmas(invoke, tmp_path, own_cache):
    pytest.importorskip("gensim")
    (tmp_path / "c.conllu").write_text((GAVE_UP + BUILT) * 6, encoding="utf-8")
    invoke("shifters", "vectors", tmp_path / "c.conllu", "-o", tmp_path / "v.bin", "--jobs", 1, "--epochs", 1)
    assert load_vectors(tmp_path / "v.bin").matrix(["aufgeben", "gab"]).any(axis=1).tolist() == [True, False]


def test_a_cluster_whose_workers_have_another_cache_gives_the_same_counts(tmp_path, own_cache, monkeypatch):
    from distributed import LocalCluster

    monkeypatch.setattr(corpus_pass, "_SHARD_CHARACTERS", 300)
    corpus = tmp_path / "corpus.conllu"
    corpus.write_text("".join(f"# {n}\n{BUILT}" for n in range(9)), encoding="utf-8")
    addresses = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "worker_dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=1, local_directory=tmp_path, **addresses) as cluster:
        monkeypatch.setenv("KIPPWORT_CACHE", str(tmp_path / "client"))
        counts = count_corpus([corpus], cluster=cluster.scheduler_address)
        assert cluster.scheduler.n_tasks > 2
    assert counts.attributes == {("alt", "Haus", "Alte Häuser"): 9}


def test_the_default_corpus_leaves_out_what_cannot_be_fetched(tmp_path, own_cache, monkeypatch, capsys):
    monkeypatch.setenv("KIPPWORT_MIRROR", str(tmp_path))
    names = "news/wikinews.txt.gz", "news/headlines.txt.gz"
    monkeypatch.setattr(corpus_pass, "SOURCES", {name: corpus_pass.SOURCES[name] for name in names})
    (tmp_path / "news").mkdir()
    (tmp_path / names[0]).write_bytes(gzip.compress(b"Es  regnet.\nEs regnet.\nEs schneit.\n"))
    assert [path.read_text() for path in corpus_pass.default_corpus()] == ["Es regnet.\nEs schneit."]
    assert "lacks news/headlines.txt.gz" in capsys.readouterr().err
