"""`supplyline tournament`."""


def tournament() -> None:
    raise NotImplementedError
