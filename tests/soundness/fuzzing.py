"""What the fuzz tests share: how long to go on, odd values, and what it means for a game to work."""

import contextlib
import copy
import datetime
import math
import os
import warnings

import numpy as np
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st

from supplyline import Game, ScenarioError, bundled_scenarios
from supplyline.rl.planes import map_planes
from tools.soak.invariants import Before, broken_invariants
from tools.soak.play import Soak

# Above 1, each test tries that many times as many examples, and different ones in each run.
EFFORT = int(os.environ.get("SUPPLYLINE_FUZZ", "1"))
SMALL_SCENARIOS = [name for name in bundled_scenarios() if name != "world_1939"]
LONGEST_MESSAGE = 4900  # less than the longest of the odd texts

ODD_NUMBERS = [0, -1, 0.5, -0.0, 5e-324, 1e-9, 2**31, 2**63, -(2**63), 10**30, 1e308]
ODD_NUMBERS += [math.nan, math.inf, -math.inf]
ODD_TEXTS = ["", " ", ".", "a.b", "\0", "\n", "İ", "ß", "e\u0301", "東京", "x" * 201, "9" * 5000, "%s{}"]
TYPOS = [b"", b"\xff", b"\xc2\xa0", b"'''", *(bytes([byte]) for byte in b'\0\n"\\[]{=#.,-09')]


def fuzzed(examples):
    return settings(
        max_examples=examples * EFFORT,
        derandomize=EFFORT == 1,
        deadline=None,
        database=None,
        phases=[Phase.explicit, Phase.generate],
        suppress_health_check=list(HealthCheck),
    )


def nested(leaves, keys):
    return leaves | st.recursive(
        leaves,
        lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=2),
        max_leaves=4,
    )


seeds = st.integers(0, 2**32)
texts = st.sampled_from(ODD_TEXTS) | st.text(max_size=3)
_json_leaves = st.sampled_from(ODD_NUMBERS) | st.integers(-2, 30) | st.booleans() | texts
_moments = [datetime.date.min, datetime.date.max, datetime.datetime(1939, 9, 1, 4, 45), datetime.time()]
_objects = [None, b"red", "\ud800", 10**5000, 1j, object(), {1}, range(2), range(10**30)]
_arrays = [np.array(3), np.zeros(0), np.array([1, 2]), np.ones((2, 2), int), np.array(["a", "b"])]
_scalars = [np.float32("nan"), np.uint64(2**64 - 1), np.int8(1), np.True_, np.str_("hold")]

json_values = nested(_json_leaves | st.none(), texts)
toml_values = nested(_json_leaves | st.sampled_from(_moments), texts)
# Picked by index, since Hypothesis would otherwise try to print them.
_oddities = [*_moments, *_objects, *_arrays, *_scalars]
python_values = nested(
    _json_leaves | st.integers(0, len(_oddities) - 1).map(lambda index: _oddities[index]),
    texts | st.integers(0, 2),
)


def places_in(node):
    """Every table and list in a document, with each of its keys or indices."""
    for key in list(node) if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ():
        yield node, key
        yield from places_in(node[key])


def mutate(document, rng, value):
    """One slip, anywhere. A value from elsewhere in the document gets past more checks than junk does."""
    places = list(places_in(document))
    (node, key), (other, other_key) = (places[rng.integers(len(places))] for _ in range(2))
    match rng.integers(5):
        case 0:
            del node[key]
        case 1:
            node[key] = value
        case 2 if isinstance(node, list):
            node.append(copy.deepcopy(node[key]))
        case 2:
            node[value if isinstance(value, str) else str(other_key)] = node.pop(key)
        case 3 if isinstance(node, dict):
            node[str(other_key)] = copy.deepcopy(other[other_key])
        case _:
            alike = [each[place] for each, place in places if type(each[place]) is type(node[key])]
            node[key] = copy.deepcopy(alike[rng.integers(len(alike))])


def damaged(content, rng):
    """Bytes with something put in, written over, or cut out."""
    start = rng.integers(len(content))
    end = start + rng.choice([0, 0, 1, 1, 1, 1, 50, len(content)])
    return content[:start] + TYPOS[rng.integers(len(TYPOS))] + content[end:]


def assert_works(scenario, turns=6, seed=0):
    """Random turns keep the invariants, and all that can be asked of a game is answered."""
    soak = Soak(scenario, games=4, seed=seed, ordered_share=0.15)
    for _ in range(turns):
        soak.step()
    batch = soak.batch
    assert np.isfinite(batch.state()).all()
    assert np.abs(map_planes(batch._arena, np.arange(1)) - 0.5).max() <= 0.5
    guess = Game.from_view(batch.view(0, scenario.sides[seed % len(scenario.sides)]), seed)
    with invariants_kept(guess):
        guess.resolve()
    assert guess.clone().state_hash() == guess.state_hash()


def works_or_is_refused(load, **options):
    """Returns whether it worked."""
    try:
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            scenario = load()
    except ScenarioError as error:
        assert_clear(error)
        return False
    assert_works(scenario, **options)
    return True


def assert_clear(error):
    assert 0 < len(str(error).encode()) < LONGEST_MESSAGE


@contextlib.contextmanager
def invariants_kept(game):
    before = Before.of(game._arena.worlds)
    yield
    assert list(broken_invariants(game._arena.worlds, before)) == []
