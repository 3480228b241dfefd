"""Playing a game from its moves, and noting all that a replay keeps."""

import itertools
from collections.abc import Iterable, Mapping, Sequence
from importlib.metadata import version

from ..encoding.features import ENCODING_VERSION
from ..encoding.stepping import ACT, RESOLVE
from ..engine.rules import RULES_VERSION
from ..game.game import Game
from ..game.knowledge import knowledge_of
from ..game.moves import Moves
from ..messages import brief
from ..scenario import Scenario
from .capture import happenings, side_frame, true_frame
from .frames import FrameRecorder, Frames
from .input_log import HASH_DIGITS, InputLog
from .plans import Plans, plans_of
from .rows import Frame
from .survey import ending_of, ground_of, setting_of


def record(
    scenario: Scenario,
    seed: int,
    turns: Iterable[Mapping[str, Moves]],
    agents: Mapping[str, str],
    submitted: Iterable[Sequence[str] | None],
) -> tuple[InputLog, Frames]:
    if not isinstance(agents, Mapping):
        raise ValueError(f"agents maps each side to its player's name, and cannot be {brief(agents)}")
    names = {scenario.sides[scenario.side_index(side)]: str(name) for side, name in agents.items()}
    game = Game(scenario, seed, record=True)
    recorder, hashes = FrameRecorder(setting_of(game), ground_of(game)), [game.state_hash()]
    ticks = scenario.spec.rules.ticks
    latest = [true_frame(game), *(side_frame(game.view(side)) for side in scenario.sides)]
    for moves, first in zip(turns, itertools.chain(submitted, itertools.repeat(None)), strict=False):
        if game.done:
            raise ValueError(f"the game is over after turn {game.turn}, but there are more moves")
        actions = game._take(moves, first)
        game._run(ACT, actions)
        latest = _with_plans(latest, game)
        game._run(RESOLVE, actions)
        views = [game.view(side) for side in scenario.sides]
        for frame, events in zip(latest, [game.events, *(view.events for view in views)], strict=True):
            frame.happenings.extend(happenings(events, game.turn - 1, scenario.board, scenario.sides, ticks))
        recorder.add(latest)
        hashes.append(game.state_hash())
        latest = [true_frame(game), *map(side_frame, views)]
    recorder.add(_with_plans(latest, game))
    return _input_log(game, names, hashes), recorder.finish(ending_of(game))


def _with_plans(frames: list[Frame], game: Game) -> list[Frame]:
    """Each side's come from the knowledge that its view would hold now. The truth is all of those."""
    sides = range(len(game.scenario.sides))
    known = [plans_of(knowledge_of(game._arena, 0, side)) for side in sides]
    everyone = Plans(*(list(set().union(*rows)) for rows in zip(*known, strict=True)))
    return [
        frame._replace(**plans._asdict()) for frame, plans in zip(frames, [everyone, *known], strict=True)
    ]


def _input_log(game: Game, agents: dict[str, str], hashes: list[str]) -> InputLog:
    history = game._recorded()
    return InputLog(
        release=version("supplyline"),
        rules_version=RULES_VERSION,
        encoding_version=ENCODING_VERSION,
        scenario=game.scenario.written.model_dump(mode="json", exclude_none=True, exclude_unset=True),
        seed=history.seed,
        agents=agents,
        answers=history.turns,
        submitted=history.submitted,
        hashes=[digits[:HASH_DIGITS] for digits in hashes[:-1]] + hashes[-1:],
    )
