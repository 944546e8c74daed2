"""What kippwort 0.1.0 made of two profiles: one that sets each key, and a copy of its own for German."""

import json
from pathlib import Path

import pytest

import kippwort
from kippwort.build.shifters.profile import load_profile

RELEASED = Path(__file__).with_name("released")
PROFILES = json.loads((RELEASED / "profiles.json").read_bytes())


def located(source):
    paths = (folder / source for folder in (RELEASED, Path(kippwort.__file__).parent))
    return next((str(path.resolve()) for path in paths if path.exists()), source)


@pytest.mark.parametrize("name", PROFILES)
def test_a_released_profile_means_the_same(name):
    expected = dict(PROFILES[name])
    expected["resources"] = {role: tuple(map(located, sources)) for role, sources in expected["resources"].items()}
    profile = load_profile(RELEASED / name)
    assert {key: getattr(profile, key) for key in expected} == expected
