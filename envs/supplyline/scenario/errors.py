"""How a fault in a scenario is reported."""

LONGEST_LINE = 2000  # of a message, and room enough for a list of every country


class ScenarioError(ValueError):
    """A scenario cannot be played. The message names the file, the key and the cause."""

    def __init__(self, message: str) -> None:
        """It quotes the file's own keys, which may be of any length and hold anything."""
        super().__init__("\n".join(_printable(_shortened(line)) for line in message.split("\n", 9)))


class BadKeyError(Exception):
    """A fault at a dotted key, found by code that does not know which file it is reading."""

    def __init__(self, key: str, cause: str) -> None:
        super().__init__(f"{key}: {cause}" if key else cause)


def _shortened(line: str) -> str:
    """The key is at the start of a line, and the cause at its end."""
    half = LONGEST_LINE // 2
    return line if len(line) <= LONGEST_LINE else f"{line[:half]}...{line[-half:]}"


def _printable(line: str) -> str:
    return "".join(letter if letter.isprintable() else repr(letter)[1:-1] for letter in line)
