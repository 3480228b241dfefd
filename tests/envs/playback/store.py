"""Keeps games of the present rules for good: `python -m tests.envs.playback.store`."""

from pathlib import Path

from supplyline import bundled_scenarios, load_scenario
from supplyline.encoding.features import ENCODING_VERSION
from supplyline.engine.rules import RULES_VERSION
from tests.envs.playback.games import played_by

STORED = Path(__file__).parent / "stored"
CURRENT = STORED / f"rules-{RULES_VERSION}-encoding-{ENCODING_VERSION}"
SCENARIOS = [name for name in bundled_scenarios() if name != "world_1939"]
TURNS = 12

if __name__ == "__main__":
    CURRENT.mkdir(parents=True)  # never over games that a release has been checked against
    for name in SCENARIOS:
        sides = len(load_scenario(name).sides)
        played_by(name, ["encircler", *["random"] * (sides - 1)], turns=TURNS).replay().save(
            CURRENT / f"{name}.replay"
        )
