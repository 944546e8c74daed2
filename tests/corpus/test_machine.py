"""The default number of workers on a host with 64 cores and 256 GB, under the limits of control groups."""

import os

import pytest

from kippwort.corpus import machine
from kippwort.corpus.workers import default_jobs

VERSION_1 = "4:memory:/docker/3f2a\n2:cpu,cpuacct:/docker/3f2a\n0::/"


@pytest.mark.parametrize(
    ("memberships", "files", "jobs"),
    [
        (None, {}, 64),
        ("0::/", {"cpu.max": "max 100000", "memory.max": "max"}, 64),
        ("0::/", {"cpu.max": "250000 100000", "memory.max": "max"}, 3),
        ("0::/", {"cpu.max": "10000 100000"}, 1),
        ("0::/", {"cpu.max": "800000 100000", "memory.max": 2**32}, 2),
        ("0::/", {"memory.max": 2**29}, 1),
        ("0::/job/step", {"job/memory.max": 2**33, "job/step/memory.max": "max", "other/memory.max": 1}, 5),
        (VERSION_1, {"cpu/cpu.cfs_quota_us": 400000, "cpu/cpu.cfs_period_us": 100000}, 4),
        (VERSION_1, {"cpu/cpu.cfs_quota_us": -1, "cpu/cpu.cfs_period_us": 100000}, 64),
        (VERSION_1, {"memory/memory.limit_in_bytes": 2**32}, 2),
        (VERSION_1, {"memory/memory.limit_in_bytes": 9223372036854771712}, 64),
    ],
)
def test_workers_fit_the_limits(memberships, files, jobs, tmp_path, monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(64), raising=False)
    monkeypatch.setattr(os, "sysconf", {"SC_PHYS_PAGES": 2**26, "SC_PAGE_SIZE": 2**12}.get, raising=False)
    monkeypatch.setattr(machine, "_GROUPS", tmp_path)
    monkeypatch.setattr(machine, "_MEMBERSHIPS", tmp_path / "memberships")
    for name, content in (files | ({"memberships": memberships} if memberships else {})).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{content}\n")
    assert default_jobs() == jobs
