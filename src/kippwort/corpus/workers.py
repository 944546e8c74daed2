"""Running one function over many items, in order: here, in worker processes or on a Dask cluster.

    with open_workers(jobs, cluster) as workers:
        for counts in workers.map(count_verbs, chunks):
            ...

The function must be importable, or a `functools.partial` of one that is. Only a few items are under way at a time,
so memory does not grow with their number.
"""

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import closing, suppress
from typing import TYPE_CHECKING, Any, TypeVar

from kippwort.errors import KippwortError, ResourceError

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

T = TypeVar("T")
R = TypeVar("R")

_ITEMS_PER_WORKER = 4
_MOST_RESTARTS = 2
_SECONDS_TO_CONNECT = 15
_SECONDS_TO_FIND_A_WORKER = 120


def available_cores() -> int:
    """The number of cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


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


class _Processes(Workers):
    def __init__(self, count: int) -> None:
        self._count = count
        self._start()

    def _start(self) -> None:
        import multiprocessing
        from concurrent.futures import ProcessPoolExecutor

        # The same start method on every system; forking a process that has threads can deadlock.
        context = multiprocessing.get_context("spawn")
        watched, self._lifeline = context.Pipe(duplex=False)
        self._pool = ProcessPoolExecutor(self._count, context, initializer=_prepare_worker, initargs=(watched,))
        # The pool starts a worker only when it finds none idle, but they should all load the parser at once.
        _without_interrupts(lambda: [self._pool.submit(int) for _ in range(self._count)])

    def map(self, function: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
        unfinished: deque[T] = deque()
        rest, restarts = iter(items), 0

        def remembered(again: list[T]) -> Iterator[T]:
            yield from again
            for item in rest:
                unfinished.append(item)
                yield item

        while True:
            try:
                futures = (self._pool.submit(function, item) for item in remembered(list(unfinished)))
                for result in _in_order(futures, lambda: self._count):
                    unfinished.popleft()
                    restarts = 0
                    yield result
                return
            except BrokenExecutor as error:
                if (restarts := restarts + 1) > _MOST_RESTARTS:
                    raise KippwortError("the workers keep dying, perhaps for lack of memory. Lower --jobs.") from error
                self.close()
                self._start()

    def close(self) -> None:
        self._lifeline.close()
        self._pool.shutdown()


def _without_interrupts(start: Callable[[], object]) -> None:
    """Ctrl-C reaches every process of a terminal. Children inherit that it is ignored, and leave it to the parent."""
    if threading.current_thread() is not threading.main_thread():
        start()
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        start()
    finally:
        signal.signal(signal.SIGINT, handler)


def _prepare_worker(lifeline: "Connection") -> None:
    def end_with_parent() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()  # Returns when the parent closes its end, or is killed.
        os._exit(0)

    use_one_thread()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()


class _Cluster(Workers):
    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
        except ImportError as error:
            raise ResourceError("--cluster needs Dask. In kippwort's folder, run: pip install '.[cluster]'") from error
        try:
            self._client: Any = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)  # type: ignore[no-untyped-call]
        except (OSError, ValueError) as error:
            raise ResourceError(f"no Dask scheduler answers at {address}: {error}") from error
        try:
            self._client.wait_for_workers(1, timeout=_SECONDS_TO_FIND_A_WORKER)
        except TimeoutError as error:
            self.close()
            raise ResourceError(f"the Dask scheduler at {address} has no workers") from error

    def map(self, function: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
        from concurrent.futures import CancelledError
        from functools import partial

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
    jobs = jobs or available_cores()
    return closing(Workers() if jobs == 1 else _Processes(min(jobs, 61) if os.name == "nt" else jobs))
