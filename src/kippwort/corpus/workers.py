"""Running one function over many items, in order: here, in worker processes or on a Dask cluster.

    with open_workers(jobs, cluster) as workers:
        for counts in workers.map(count_verbs, chunks):
            ...

The function must be importable, or a `functools.partial` of one that is. Only a few items are under way at a time,
so memory does not grow with their number.
"""

import multiprocessing
import os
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

from kippwort.errors import KippwortError, ResourceError

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

T = TypeVar("T")
R = TypeVar("R")

_BYTES_PER_WORKER = 1_500_000_000
_ITEMS_PER_WORKER = 4
_MOST_ATTEMPTS = 3
_SECONDS_TO_CONNECT = 15
_SECONDS_TO_FIND_A_WORKER = 120


def available_cores() -> int:
    """The number of cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def default_jobs() -> int:
    """One worker for each core, as far as the memory holds them."""
    if not hasattr(os, "sysconf"):
        return available_cores()
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    return max(1, min(available_cores(), memory // _BYTES_PER_WORKER))


def use_one_thread() -> None:
    """Keep NumPy, if it is not loaded yet, to one thread: on a parser's small matrices more only cost time."""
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

    The standard library's pools share one pipe for results, and hang for good if a worker dies while writing to it.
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
        return _in_order((self._threads.submit(self._call, function, item) for item in items), self._all.__len__)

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
            raise ResourceError("--cluster needs Dask. In kippwort's folder, run: pip install '.[cluster]'") from error
        try:
            resolve_address(address)  # The client would take half a minute to give up on a malformed one.
            self._client: Any = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)  # type: ignore[no-untyped-call]
        except (OSError, ValueError) as error:
            raise ResourceError(f"no Dask scheduler answers at {address}: {error}") from error
        try:
            self._client.wait_for_workers(1, timeout=_SECONDS_TO_FIND_A_WORKER)
        except TimeoutError as error:
            self.close()
            raise ResourceError(f"the Dask scheduler at {address} has no workers") from error

    def map(self, function: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
        from distributed import KilledWorker

        # Bound into the function, an item is opaque to Dask, which would otherwise search it for task keys.
        futures = (self._client.submit(partial(function, item), pure=False) for item in items)
        try:
            yield from _in_order(futures, lambda: sum(self._client.nthreads().values()))
        except (KilledWorker, CancelledError) as error:
            raise KippwortError(f"the cluster gave up: {error}") from error

    def close(self) -> None:
        self._client.close()


def _in_order(futures: Iterable[Any], count_workers: Callable[[], int]) -> Iterator[Any]:
    running: deque[Any] = deque()
    window = 0
    for number, future in enumerate(futures):
        if not number % 50:  # A cluster can grow.
            window = _ITEMS_PER_WORKER * max(1, count_workers())
        running.append(future)
        while len(running) >= window:
            yield running.popleft().result()
    while running:
        yield running.popleft().result()


def open_workers(jobs: int | None = None, cluster: str | None = None) -> closing[Workers]:
    """Workers on the Dask scheduler at `cluster`, or else `jobs` processes: by default one for each core."""
    if cluster:
        return closing(_Cluster(cluster))
    jobs = jobs or default_jobs()
    return closing(Workers() if jobs == 1 else _Processes(jobs))
