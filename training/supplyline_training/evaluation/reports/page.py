"""Writing a report, and the replay pages that it links to."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

import supplyline
from supplyline.internal import write_atomically

from ...portable import rules_version

REPORT = "report.html"
REPLAYS = "replays"
TEMPLATES = Path(__file__).parent / "templates"


class TellingGame(NamedTuple):
    """A game worth watching: why, what happened, and its replay."""

    title: str
    note: str
    replay: supplyline.Replay


def write_report(folder: Path, template: Path, games: Iterable[TellingGame] = (), **context: Any) -> Path:
    """Fill in a template that extends `base.html`. Every value is escaped, and a missing one is an error."""
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader([template.parent, TEMPLATES]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["thousands"] = "{:,}".format
    environment.filters["percent"] = "{:.0%}".format
    links = [(game, _write_replay_page(folder, number, game)) for number, game in enumerate(games, 1)]
    page = environment.get_template(template.name).render(
        context, telling_games=links, version=supplyline.__version__, rules_version=rules_version()
    )
    write_atomically(folder / REPORT, page.encode(errors="replace"))
    return folder / REPORT


def _write_replay_page(folder: Path, number: int, game: TellingGame) -> str:
    """Return its address. Pages go by number, since a user's name may not be a file's."""
    address = f"{REPLAYS}/game-{number}.html"
    (folder / REPLAYS).mkdir(exist_ok=True)
    game.replay.write_html(folder / address)
    return address
