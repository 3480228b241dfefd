"""Whole games as text, so that a change to the rules shows as a diff. `make transcripts` rewrites them."""

from pathlib import Path

from supplyline import Game
from supplyline.playback import text
from supplyline_agents import load_agent

FOLDER = Path(__file__).parent
MAP_EVERY = 10

GAMES = {
    "pocket-encircler-defender": ("pocket", 0, ["encircler", "defender"]),
    "pocket-greedy-defender": ("pocket", 0, ["greedy", "defender"]),
    "skirmish-encircler-greedy": ("skirmish", 1, ["encircler", "greedy"]),
}


def transcript(scenario, seed, names):
    game = Game(scenario, seed)
    agents = dict(zip(game.scenario.sides, map(load_agent, names), strict=True))
    lines = [f"{scenario}, seed {seed}: {' against '.join(names)}", *position(game)]
    while not game.done:
        events = game.resolve({side: agent.act(game.view(side)) for side, agent in agents.items()})
        lines += ["", f"Turn {game.turn}", *by_unit(events, game.turn - 1), f"  state {game.state_hash()}"]
        if game.done or game.turn % MAP_EVERY == 0:
            lines += position(game)
    return "\n".join(lines) + "\n"


def by_unit(events, start):
    """A line for each unit. Each event has its time within the turn."""
    stories = {}
    for event in events:
        if event.kind != "mission_completed":
            where = " {},{}".format(*event.cell) if event.cell else ""
            why = f" ({event.reason})" if event.reason else ""
            stories.setdefault(event.unit, []).append(f"{event.time - start:.2f} {event.kind}{where}{why}")
    return [f"  {unit}: {'; '.join(story)}" for unit, story in sorted(stories.items())]


def position(game):
    attributes = ("strength", "supply", "morale", "experience", "entrenchment")
    roster = [
        f"  {unit.id} at {unit.cell}: "
        + ", ".join(f"{name} {getattr(unit, name):.0f}" for name in attributes)
        for unit in game.units
        if unit.alive
    ]
    return ["", text.draw(game, colour=False), *roster]


if __name__ == "__main__":
    for name, recipe in GAMES.items():
        (FOLDER / f"{name}.txt").write_text(transcript(*recipe), newline="\n")
