"""A whole step of a batch: each game goes through every phase while it is still in the processor's cache."""

from ..engine.jit import entry_point
from ..engine.memory import prefetch
from ..engine.records import Array
from ..engine.state import Worlds
from ..engine.turn import resolve_turns
from .actions import apply_actions
from .intel import Intel
from .observe import Observations, observe_games
from .standings import Standings, measure_standings


@entry_point("the step of a batch")
def step_games(
    worlds: Worlds,
    games: Array,
    intel: Intel,
    candidates: Array,
    actions: Array,
    standings: Standings,
    out: Observations,
) -> None:
    for place in range(len(games)):
        game, just_this = games[place], games[place : place + 1]
        prefetch(worlds.units[game])
        prefetch(candidates[game])
        prefetch(worlds.cells[game])
        apply_actions(worlds, just_this, candidates, actions)
        if len(worlds.step_costs) > 1:  # each game has its own map
            prefetch(worlds.step_costs[game])
            prefetch(worlds.city_costs[game])
        resolve_turns(worlds, just_this)
        measure_standings(worlds, just_this, standings)
        observe_games(worlds, just_this, intel, candidates, out)
