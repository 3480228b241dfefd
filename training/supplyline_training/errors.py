"""Errors that a user can put right."""


class UsageError(ValueError):
    """What was asked for cannot be done. The message says why."""
