"""Saying no to a request."""

from compend.errors import CompendError


class Refusal(CompendError):
    """A status, and a message for the client that names the cause and the remedy.

    The message may quote the request, so only `for_log` is ever logged.
    """

    def __init__(self, status: int, message: str, for_log: str | None = None) -> None:
        super().__init__(status, message)
        self.status, self.message, self.for_log = status, message, for_log
