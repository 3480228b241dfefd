"""Compares the borders with an independent map of late 1938, which the builder never reads."""

import csv

import numpy as np
import pytest
from PIL import Image

from supplyline.engine.codes import NONE
from supplyline.scenario.atlas import COLUMNS, ROWS, centre_of, load_atlas

PIXELS_PER_DEGREE = 10

# The sovereign for each polity that the legend names differently. Others go by their names, less any bracket.
SOVEREIGNS = {
    "British Empire": "United Kingdom",
    "British-protected states": "United Kingdom",
    "New Hebrides": "United Kingdom",
    "Dutch colonies": "Netherlands",
    "Xinjiang": "China",
    "Communist China": "China",
    "Siam": "Thailand",
    "Albania": "Italy",
    "Czechoslovakia": "Slovakia",
}
DRAWN_AS_BRITISH = {"Australia", "New Zealand", "Egypt"}


@pytest.fixture
def theirs(geo):
    with (geo / "polities_1938_legend.csv").open(encoding="utf-8") as file:
        legend = {int(row["id"]): row["name"].partition(" (")[0] for row in csv.DictReader(file)}
    names = [legend.get(number, "") for number in range(max(legend) + 1)]
    rows = [int((90 - centre_of(row, 0)[0]) * PIXELS_PER_DEGREE) for row in range(ROWS)]
    columns = [int((180 + centre_of(0, column)[1]) * PIXELS_PER_DEGREE) for column in range(COLUMNS)]
    with Image.open(geo / "polities_1938_0p1deg.png") as image:
        polities = np.asarray(image)[np.ix_(rows, columns)]
    return np.array([SOVEREIGNS.get(name, name) for name in names])[polities]


@pytest.fixture
def ours():
    atlas = load_atlas()
    names = [country.sovereign for country in atlas.countries]
    names = ["United Kingdom" if name in DRAWN_AS_BRITISH else name for name in names]
    return np.where(atlas.country == NONE, "", np.array(names)[atlas.country])


def test_the_world_agrees(ours, theirs):
    both = (ours != "") & (theirs != "")
    share = (ours == theirs)[both].mean()
    print(f"{share:.1%} of {both.sum()} cells agree")
    assert share > 0.96


@pytest.mark.parametrize(
    ("sovereign", "least"),
    [
        ("Poland", 0.85),
        ("Germany", 0.8),
        ("Romania", 0.85),
        ("Finland", 0.85),
        ("Japan", 0.7),
        ("China", 0.8),
    ],
)
def test_redrawn_countries_agree(ours, theirs, sovereign, least):
    one, other = ours == sovereign, (theirs == sovereign) & (ours != "")
    overlap = (one & other).sum() / (one | other).sum()
    print(f"{sovereign}: {overlap:.1%} intersection over union")
    assert overlap > least
