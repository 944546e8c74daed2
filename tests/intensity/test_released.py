"""A regressor that kippwort 0.1.0 saved with `intensity train --phrases phrases.tsv`, and what it predicted."""

import json
from pathlib import Path

import pytest

from kippwort.build.intensity.regressors.store import load_regressor

RELEASED = Path(__file__).with_name("released")


def test_a_released_regressor_opens_whole():
    regressor = load_regressor(RELEASED / "regressor")
    assert regressor.corrections == json.loads((RELEASED / "regressor/regressor.json").read_bytes())["corrections"]
    predicted = json.loads((RELEASED / "predictions.json").read_bytes())
    # It corrects the word model that ships, so it moves a little whenever that is trained again.
    assert regressor.predict(list(predicted)) == pytest.approx(list(predicted.values()), abs=0.5)
