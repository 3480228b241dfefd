"""A whole step of a batch: each game goes through every phase while it is still in the processor's cache."""

from ..engine.jit import entry_point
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
        game = games[place : place + 1]
        apply_actions(worlds, game, candidates, actions)
        resolve_turns(worlds, game)
        measure_standings(worlds, game, standings)
        observe_games(worlds, game, intel, candidates, out)
