"""Whatever a scenario's file or overrides hold, the result is a working game or a `ScenarioError`."""

import functools

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from supplyline import load_scenario
from supplyline.scenario.format.reading import read_document
from supplyline.scenario.loading import DATA_FOLDER, scenario_from_document
from tests.soundness.fuzzing import (
    SMALL_SCENARIOS,
    damaged,
    fuzzed,
    mutate,
    python_values,
    seeds,
    texts,
    toml_values,
    works_or_is_refused,
)

names = st.sampled_from(SMALL_SCENARIOS)


def path_of(name):
    return DATA_FOLDER / "scenarios" / f"{name}.toml"


@fuzzed(40)
@given(names, seeds)
def test_damaged_bytes(tmp_path, name, seed):
    (tmp_path / "mine.toml").write_bytes(damaged(path_of(name).read_bytes(), np.random.default_rng(seed)))
    works_or_is_refused(lambda: load_scenario(tmp_path / "mine.toml"), turns=2)


@fuzzed(60)
@given(names, seeds, st.lists(toml_values, min_size=1, max_size=2))
def test_damaged_tables(name, seed, values):
    document, rng = read_document(path_of(name)), np.random.default_rng(seed)
    for value in values:
        mutate(document, rng, value)
    works_or_is_refused(lambda: scenario_from_document(document, name), turns=2)


@functools.cache
def keys_of(name):
    """Every key that the scenario could have, the same number for each last word."""
    scenario, by_word = load_scenario(name), {}

    def walk(node, path):
        for key, value in node.items():
            by_word.setdefault(key, []).append(path + key)
            if isinstance(value, list):
                value = {each.get("id", each.get("name", "0")): each for each in value if type(each) is dict}
            if isinstance(value, dict):
                walk(value, f"{path}{key}.")

    walk(scenario.written.model_dump(), "")
    return scenario, list(by_word.values())


@fuzzed(60)
@given(names, seeds, python_values, st.just("") | st.just("") | texts.map(".{}".format))
def test_any_value_as_an_override(name, seed, value, ending):
    (scenario, keys), rng = keys_of(name), np.random.default_rng(seed)
    key = rng.choice(keys[rng.integers(len(keys))]) + ending
    works_or_is_refused(lambda: load_scenario(scenario, {key: value}), turns=2)


@fuzzed(40)
@given(st.just("pocket") | python_values, python_values)
def test_anything_as_the_arguments(source, overrides):
    works_or_is_refused(lambda: load_scenario(source, overrides), turns=1)


@fuzzed(15)
@given(st.sampled_from(["grand_strategy", "territories"]), seeds, texts)
def test_any_text_as_a_name(name, seed, text):
    """The name changes wherever it is used, so that the scenario is still whole."""
    scenario = keys_of(name)[0]
    known = [*scenario.sides, *scenario.nations, *scenario.unit_types, scenario.spec.cities[0].name]
    old = known[seed % len(known)]

    def renamed(node):
        if isinstance(node, dict):
            return {renamed(key): renamed(value) for key, value in node.items()}
        return list(map(renamed, node)) if isinstance(node, list) else text if node == old else node

    document = renamed(scenario.written.model_dump(exclude_none=True))
    works_or_is_refused(lambda: scenario_from_document(document, name), turns=2)
