"""Running one function over many items, in order: here, in worker processes or on a Dask cluster.

    with open_workers(jobs, cluster) as workers:
        for counts in workers.map(count_verbs, chunks):
            ...

The function must be importable, or a `functools.partial` of one that is. Only a few items are under way at a time,
so memory does not grow with their number.
"""

import multiprocessing
import os
import pickle
import signal
import threading
import traceback
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from queue import SimpleQueue
from typing import TYPE_CHECKING, Any, TypeVar, cast

from kippwort.corpus.machine import available_cores, available_memory
from kippwort.errors import KippwortError, ResourceError, missing_extra

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

T = TypeVar("T")
R = TypeVar("R")

_BYTES_PER_WORKER = 1_500_000_000
_ITEMS_PER_WORKER = 4
_MOST_ATTEMPTS = 3
_SECONDS_TO_CONNECT = 15
_SECONDS_TO_FIND_A_WORKER = 120
_SECONDS_BETWEEN_CHECKS = 2


def default_jobs() -> int:
    """One worker for each core, as far as the memory holds them."""
    cores, memory = available_cores(), available_memory()
    return cores if memory is None else max(1, min(cores, memory // _BYTES_PER_WORKER))


def use_one_thread() -> None:
    """Keep NumPy, if it is not loaded yet, to one thread: on the reader's small matrices more only cost time."""
    for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ.setdefault(variable, "1")


class Workers:
    """Does the work in this process."""

    def map(self, function: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
        """The function's results, in the order of the items."""
        return map(function, items)

    def close(self) -> None:
        """Stop all work."""


class _Process:
    """A worker with a pipe of its own.

    The standard library's pools and loky share one pipe for results, and hang if a worker dies while writing to it.
    """

    def __init__(self) -> None:
        self._closed = False
        self._changing = threading.Lock()
        self._start()

    def _start(self) -> None:
        # The same start method on every system; forking a process that has threads can deadlock.
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs,), daemon=True)
        with theirs, _children_ignoring_interrupts():
            self._process.start()

    def call(self, function: Callable[[T], R], item: T) -> R:
        """The function's result. If the worker dies, a new one tries again."""
        for _ in range(_MOST_ATTEMPTS):
            try:
                self._pipe.send((function, item))
                result, error = self._pipe.recv()
            except (EOFError, OSError):
                with self._changing:
                    if self._closed:
                        break
                    self._start()
                continue
            if error:
                raise error
            return cast(R, result)
        raise KippwortError("the workers keep dying, perhaps for lack of memory. Lower --jobs.")

    def close(self) -> None:
        with self._changing:
            self._closed = True
            self._process.kill()
            self._process.join()


class _Processes(Workers):
    def __init__(self, count: int) -> None:
        self._all = [_Process() for _ in range(count)]
        self._idle: SimpleQueue[_Process] = SimpleQueue()
        for process in self._all:
            self._idle.put(process)
        self._threads = ThreadPoolExecutor(count)

    def map(self, function: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
        futures = (self._threads.submit(self._call, function, item) for item in items)
        return (future.result() for future in _ahead(futures, self._all.__len__))

    def _call(self, function: Callable[[T], R], item: T) -> R:
        process = self._idle.get()
        try:
            return process.call(function, item)
        finally:
            self._idle.put(process)

    def close(self) -> None:
        for process in self._all:
            process.close()
        self._threads.shutdown(cancel_futures=True)


@contextmanager
def _children_ignoring_interrupts() -> Iterator[None]:
    """Ctrl-C reaches every process of a terminal. A child inherits that it is ignored, and leaves it to the parent."""
    with ExitStack() as restoring:
        if threading.current_thread() is threading.main_thread():
            restoring.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.SIG_IGN))
        yield


def _serve(pipe: "Connection") -> None:
    def end_with_parent() -> None:
        cast(Any, multiprocessing.parent_process()).join()
        os._exit(1)

    use_one_thread()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()
    with suppress(EOFError, ConnectionError):
        while True:
            function, item = pipe.recv()
            try:
                pipe.send((function(item), None))
            except Exception as error:
                error.add_note(traceback.format_exc())
                pipe.send((None, error))


class _Cluster(Workers):
    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
            from distributed.comm.addressing import resolve_address
        except ImportError as error:
            raise missing_extra("--cluster", "cluster") from error
        try:
            resolve_address(address)  # The client would take half a minute to give up on a malformed one.
            self._client: Any = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)  # type: ignore[no-untyped-call]
        except (OSError, ValueError) as error:
            raise ResourceError(f"no Dask scheduler answers at {address}: {error}") from error
        self._address = address
        self._await_a_worker("has no workers")

    def map(self, function: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
        from distributed import KilledWorker

        futures = (self._client.submit(_sealed(function, item), pure=False) for item in items)
        try:
            for future in _ahead(futures, lambda: sum(self._client.nthreads().values())):
                yield self._result(future)
        except (KilledWorker, CancelledError) as error:
            raise KippwortError(f"the cluster gave up: {error}") from error
        except ImportError as error:
            raise ResourceError(
                f"a worker of the cluster lacks a module: {error}. Install the same kippwort on every machine."
            ) from error

    def _result(self, future: Any) -> Any:
        """Dask itself would wait for ever when no worker is left."""
        while True:
            try:
                return future.result(_SECONDS_BETWEEN_CHECKS)
            except TimeoutError:
                if future.status == "error":  # The timeout may be the task's own.
                    return future.result()
                self._await_a_worker("has lost all its workers. Their logs say why.")

    def _await_a_worker(self, complaint: str) -> None:
        try:
            self._client.wait_for_workers(1, timeout=_SECONDS_TO_FIND_A_WORKER)
        except TimeoutError as error:
            self.close()
            raise ResourceError(f"the Dask scheduler at {self._address} {complaint}") from error

    def close(self) -> None:
        self._client.close()


def _sealed(function: Callable[[T], R], item: T) -> Callable[[], R]:
    """The call, as a task that imports nothing until it runs.

    A worker that cannot unpickle a task dies without a word to the client, whereas an error in the task is sent back.
    Nor can Dask search the item for task keys.
    """
    call = pickle.dumps(partial(function, item))
    return lambda: pickle.loads(call)()


def _ahead(futures: Iterable[T], count_workers: Callable[[], int]) -> Iterator[T]:
    """The futures in order, each once enough later ones are under way."""
    running: deque[T] = deque()
    window = 0
    for number, future in enumerate(futures):
        if not number % 50:  # A cluster can grow.
            window = _ITEMS_PER_WORKER * max(1, count_workers())
        running.append(future)
        while len(running) >= window:
            yield running.popleft()
    while running:
        yield running.popleft()


def open_workers(jobs: int | None = None, cluster: str | None = None) -> closing[Workers]:
    """Workers on the Dask scheduler at `cluster`, or else `jobs` processes: by default one for each core."""
    if cluster:
        return closing(_Cluster(cluster))
    jobs = jobs or default_jobs()
    return closing(Workers() if jobs == 1 else _Processes(jobs))
