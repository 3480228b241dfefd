"""From a TOML file to a validated scenario, and from that to the engine's arrays."""

from .boards.squares import Cell
from .errors import ScenarioError
from .loading import bundled_scenarios, load_scenario
from .scenario import Scenario

__all__ = ["Cell", "Scenario", "ScenarioError", "bundled_scenarios", "load_scenario"]
