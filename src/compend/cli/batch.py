"""`compend batch`."""


def batch() -> None:
    raise NotImplementedError
