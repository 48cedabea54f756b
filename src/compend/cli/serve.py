"""`compend serve`."""


def serve() -> None:
    raise NotImplementedError
