"""How a fault in a scenario is reported."""

import bisect
import difflib
from collections.abc import Iterable

LONGEST_LINE = 2000  # of a message, and room enough for a list of every country
LONGEST_VALUE = 60
MOST_COMPARED = 2048  # names, in the search for a near miss


class ScenarioError(ValueError):
    """A scenario cannot be played. The message names the file, the key and the cause."""

    def __init__(self, message: str) -> None:
        """It quotes the file's own keys, which may be of any length and hold anything."""
        super().__init__("\n".join(_printable(_shortened(line)) for line in message.split("\n", 9)))


class BadKeyError(Exception):
    """A fault at a dotted key, found by code that does not know which file it is reading."""

    def __init__(self, key: str, cause: str) -> None:
        super().__init__(f"{key}: {cause}" if key else cause)


def suggestion(word: object, known: Iterable[str]) -> str:
    """The end of a message about an unknown word: the near miss, or else the choices if they are few."""
    by_folded = {name.casefold(): name for name in known}
    wanted = (word if isinstance(word, str) else brief(word))[:200].casefold()
    # Comparing is slow, so of thousands of names only the word's neighbours in the alphabet are tried.
    names = sorted(by_folded)
    first = max(0, min(bisect.bisect(names, wanted) - MOST_COMPARED // 2, len(names) - MOST_COMPARED))
    near = difflib.get_close_matches(wanted, names[first : first + MOST_COMPARED], n=1)
    if near:
        return f"; did you mean {by_folded[near[0]]!r}?"
    return f"; choose from {', '.join(by_folded.values())}" if 0 < len(by_folded) <= 20 else ""


def brief(value: object) -> str:
    """A value for a message, however long it is."""
    try:
        text = repr(value)
    except (ValueError, RecursionError):  # Python will not write out thousands of digits or of levels
        return f"a huge {type(value).__name__}"
    return text if len(text) <= LONGEST_VALUE else text[: LONGEST_VALUE - 3] + "..."


def _shortened(line: str) -> str:
    """The key is at the start of a line, and the cause at its end."""
    half = LONGEST_LINE // 2
    return line if len(line) <= LONGEST_LINE else f"{line[:half]}...{line[-half:]}"


def _printable(line: str) -> str:
    return "".join(letter if letter.isprintable() else repr(letter)[1:-1] for letter in line)
