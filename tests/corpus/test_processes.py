"""Whole processes: workers, signals, pipes and a cluster on loopback."""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import contextmanager

import psutil
import pytest

from kippwort.corpus.batches import Settings
from kippwort.corpus.documents import Inputs
from kippwort.corpus.run import Run
from kippwort.corpus.workers import open_workers
from kippwort.errors import KippwortError, ResourceError

pytestmark = pytest.mark.skipif(os.name == "nt", reason="sends POSIX signals")
COMMAND = [sys.executable, "-m", "kippwort", "analyze"]


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    """Enough text for two workers, little of which needs parsing, and its records as one process makes them."""
    path = tmp_path_factory.mktemp("corpus") / "posts.txt"
    filler = "https://example.org/" + "a" * 5000
    path.write_text("".join(f"Minister {n} lügt. Er ist ein Schlawuzi. {filler}\n" for n in range(150)), "utf-8")
    return path, b"".join(Run(Inputs([path]), Settings(), jobs=1).lines())


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize("stop", ["kill", "ctrl-c"])
def test_a_stopped_run_leaves_no_worker_and_resumes_to_the_same_output(corpus, tmp_path, stop, capsys):
    path, expected = corpus
    # A very long last text keeps the run from finishing before it is stopped.
    (longer := tmp_path / "posts.txt").write_bytes(path.read_bytes() + "Der Minister lügt. ".encode() * 100_000)
    arguments = [*COMMAND, longer, "-o", output := tmp_path / "out.jsonl"]
    # A shell starts background jobs with Ctrl-C ignored, and children inherit that.
    as_in_a_terminal = {"start_new_session": True, "preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with subprocess.Popen([*arguments, "--jobs", "2"], stderr=subprocess.PIPE, **as_in_a_terminal) as run:
        wait_until(lambda: any(each.stat().st_size > 60_000 for each in tmp_path.glob(".*/records.jsonl")))
        workers = psutil.Process(run.pid).children()
        run.kill() if stop == "kill" else os.killpg(run.pid, signal.SIGINT)
        assert b"Traceback" not in run.communicate(timeout=60)[1]
    wait_until(lambda: all(map(is_gone, workers)))
    assert len(workers) >= 2
    assert not output.exists()
    with Run(Inputs([path]), Settings(), jobs=1).records(output) as records:
        assert b"".join(records.lines()) == expected
    assert "Resuming after" in capsys.readouterr().err


def test_standard_input_and_a_closed_pipe(corpus):
    path, expected = corpus
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with path.open() as posts, subprocess.Popen([*COMMAND, "-", "--jobs", "1"], stdin=posts, **pipes) as run:
        assert run.stdout.readline() == expected.splitlines(keepends=True)[0]
        run.stdout.close()
        assert run.stderr.read() == b""


def test_work_goes_on_when_a_worker_is_killed():
    with open_workers(2) as workers:
        results = workers.map(eval, ["__import__('os').getpid()", *(f"{n} * 2" for n in range(40))])
        os.kill(next(results), signal.SIGKILL)
        assert list(results) == list(range(0, 80, 2))


def die_once_while_sending(mark):
    def watch():
        while sys._current_frames()[threading.main_thread().ident].f_code.co_name != "_send":
            time.sleep(0.0005)
        mark.touch()
        os.kill(os.getpid(), signal.SIGKILL)

    if not mark.exists():
        threading.Thread(target=watch, daemon=True).start()
    return bytes(30_000_000)


def test_work_goes_on_when_a_worker_is_killed_in_the_middle_of_a_result(tmp_path, monkeypatch, request):
    monkeypatch.syspath_prepend(request.config.rootpath)  # The workers import this file.
    with open_workers(2) as workers:
        assert list(map(len, workers.map(die_once_while_sending, [tmp_path / "died"]))) == [30_000_000]
    assert (tmp_path / "died").exists()


def test_workers_can_be_stopped_while_they_send_results():
    with open_workers(2) as workers:
        assert len(next(workers.map(bytes, [20_000_000] * 8))) == 20_000_000
    assert not [child for child in multiprocessing.active_children() if child.name.startswith("Spawn")]


def test_workers_that_keep_dying_end_the_run_with_a_message():
    with open_workers(2) as workers, pytest.raises(KippwortError, match="keep dying"):
        list(workers.map(os._exit, [1]))


def loopback_cluster(folder, workers):
    from distributed import LocalCluster

    addresses = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "worker_dashboard_address": "127.0.0.1:0"}
    return LocalCluster(n_workers=workers, threads_per_worker=1, local_directory=folder, **addresses)


@contextmanager
def lone_worker(folder, preparation=""):
    """The address of a scheduler, and its only worker, which nobody restarts."""
    with loopback_cluster(folder, 0) as cluster:
        code = f"import sys; {preparation}\nfrom distributed.cli.dask_worker import main; main()"
        options = ["--no-nanny", "--no-dashboard", "--nthreads", "1", "--local-directory", folder]
        options += ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0"]
        with subprocess.Popen([sys.executable, "-c", code, cluster.scheduler_address, *options]) as worker:
            try:
                yield cluster.scheduler_address, worker
            finally:
                worker.kill()


def test_a_cluster_that_loses_its_last_worker_ends_the_run(tmp_path, monkeypatch):
    with lone_worker(tmp_path) as (address, worker), open_workers(cluster=address) as workers:
        monkeypatch.setattr("kippwort.corpus.workers._SECONDS_TO_FIND_A_WORKER", 0.5)
        results = workers.map(time.sleep, [2.5, 600])  # Slow work is not taken for a loss.
        next(results)
        worker.kill()
        with pytest.raises(ResourceError, match="lost all its workers"):
            next(results)


def test_a_cluster_whose_worker_lacks_kippwort_says_so(tmp_path):
    (posts := tmp_path / "posts.txt").write_text("Der Minister lügt.", "utf-8")
    with (
        lone_worker(tmp_path, "sys.modules['kippwort'] = None") as (address, _),
        pytest.raises(ResourceError, match="lacks a module: No module named 'kippwort"),
    ):
        list(Run(Inputs([posts]), Settings(), cluster=address).lines())


def test_a_cluster_gives_the_same_records_though_a_worker_is_killed(corpus, tmp_path):
    path, plain = corpus
    (lexicon := tmp_path / "own.tsv").write_text("lemma\tpos\tpolarity\nSchlawuzi\tnoun\tnegative\n")
    settings = Settings((lexicon,))
    expected = b"".join(Run(Inputs([path]), settings, jobs=1).lines())
    with loopback_cluster(tmp_path, 2) as cluster:
        lines = Run(Inputs([path]), settings, cluster=cluster.scheduler_address).lines()
        first = next(lines)
        lexicon.unlink()  # The workers have only what was sent to them.
        os.kill(cluster.workers[0].pid, signal.SIGKILL)
        assert first + b"".join(lines) == expected != plain
