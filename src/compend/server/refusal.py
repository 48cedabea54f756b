"""Saying no to a request."""

from dataclasses import dataclass

from compend.errors import CompendError


@dataclass(eq=False)
class Refusal(CompendError):
    """A status, and a message for the client that names the cause and the remedy.

    The message may quote the request, so only `for_log` is ever logged.
    """

    status: int
    message: str
    for_log: str | None = None
