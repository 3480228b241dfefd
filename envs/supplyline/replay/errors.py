"""How a fault in a replay is reported."""


class ReplayError(ValueError):
    """A replay cannot be read, stored or played again. The message names the cause."""
