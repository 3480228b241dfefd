"""An encoding's version stands for its columns, and `encoding=` checks it."""

import json
from pathlib import Path

import numpy as np
import pytest

from supplyline import ENCODINGS, BatchEnv, parallel_env, split_rows
from supplyline.encoding.features import ENCODING_VERSION
from tests.setups import legal_choices

RELEASED = json.loads(Path(__file__).with_name("encodings.json").read_text())


def column_totals(scenario, version):
    batch, rng = BatchEnv(scenario, 2, encoding=version), np.random.default_rng(0)
    observations = batch.reset(0)
    for _ in range(10):
        observations = batch.step(legal_choices(observations["legal"], rng))[0]
    parts = observations["side"], *split_rows(observations["units"]), observations["legal"]
    return np.concatenate([np.abs(part).reshape(-1, part.shape[-1]).sum(0, float) for part in parts])


def test_one_version_is_served():
    assert (parallel_env().encoding,) == ENCODINGS


def test_it_gives_the_columns_that_its_version_stands_for():
    for scenario, totals in RELEASED[str(ENCODING_VERSION)].items():
        np.testing.assert_allclose(column_totals(scenario, ENCODING_VERSION), totals, atol=0.01)


@pytest.mark.parametrize("make", [parallel_env, BatchEnv])
@pytest.mark.parametrize("version", [2, 99, "3"])
def test_an_unknown_version_is_refused(make, version):
    with pytest.raises(ValueError, match=r"needs encoding version .*; this Supplyline has version 3"):
        make(encoding=version)
