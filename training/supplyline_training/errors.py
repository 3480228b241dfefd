"""Errors that a user can put right."""


class UsageError(ValueError):
    """What was asked for cannot be done. The message says why."""


class DivergedError(UsageError):
    """The run cannot be resumed to any good."""

    def __init__(self) -> None:
        super().__init__("training has diverged; start again with a lower learning_rate")
