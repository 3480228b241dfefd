"""How a fault in a scenario is reported."""

import difflib
from collections.abc import Iterable


class ScenarioError(ValueError):
    """A scenario cannot be played. The message names the file, the key and the cause."""


class BadKeyError(Exception):
    """A fault at a dotted key, found by code that does not know which file it is reading."""

    def __init__(self, key: str, cause: str) -> None:
        super().__init__(f"{key}: {cause}" if key else cause)


def suggestion(word: object, known: Iterable[str]) -> str:
    """The end of a message about an unknown word: the near miss, or else the choices if they are few."""
    by_folded = {name.casefold(): name for name in known}
    near = difflib.get_close_matches(str(word)[:200].casefold(), by_folded, n=1)
    if near:
        return f"; did you mean {by_folded[near[0]]!r}?"
    return f"; choose from {', '.join(by_folded.values())}" if 0 < len(by_folded) <= 20 else ""


def brief(value: object) -> str:
    """A value for a message, however long it is."""
    text = repr(value)
    return text if len(text) <= 60 else text[:57] + "..."
