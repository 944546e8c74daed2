"""How much of this machine a process may use. Containers and job schedulers limit that through control groups."""

import math
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

_GROUPS = Path("/sys/fs/cgroup")
_MEMBERSHIPS = Path("/proc/self/cgroup")


def available_cores() -> int:
    """The number of cores that this process may use."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    quotas = [*_limits("", "cpu.max"), *_limits("cpu", "cpu.cfs_quota_us", "cpu.cfs_period_us")]
    return min([cores, *(math.ceil(quota / period) for quota, period in quotas)])


def available_memory() -> int | None:
    """The bytes of memory that this process and its children may use, if the system tells."""
    if not hasattr(os, "sysconf"):
        return None
    limits = [*_limits("", "memory.max"), *_limits("memory", "memory.limit_in_bytes")]
    return min([os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"), *(limit for (limit,) in limits)])


def _limits(controller: str, *files: str) -> Iterator[list[int]]:
    """The numbers in these files, for each group that has a limit. Version 2 of control groups names no controller."""
    for group in _groups(controller):
        with suppress(OSError):
            words = [word for name in files for word in (group / name).read_text("ascii").split()]
            if words and all(map(str.isdigit, words)):  # No limit is written as "max" or -1.
                yield list(map(int, words))


def _groups(controller: str) -> Iterator[Path]:
    """The folders of this process's group and all above it. A container sees its own group at the top."""
    with suppress(OSError):
        for line in os.fsdecode(_MEMBERSHIPS.read_bytes()).splitlines():
            _, controllers, name = line.split(":", 2)
            if controller in controllers.split(","):
                own = Path(name.lstrip("/"))
                yield from (_GROUPS / controller / group for group in (own, *own.parents))
