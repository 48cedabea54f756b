"""What the person who starts the service decides, and no request can change."""

import ipaddress
import math
from dataclasses import dataclass, field
from pathlib import Path

from compend.errors import OptionError

KEY_VARIABLE = "COMPEND_API_KEY"


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The options of `compend serve`, under the same names."""

    host: str = "127.0.0.1"
    allow_host: tuple[str, ...] = ()
    api_key: str | None = field(default=None, repr=False)

    workers: int = 2
    queue: int = 100
    max_bytes: int = 10_000_000
    timeout: float = 60.0
    time_limit: float = 10.0

    model: str | None = None
    tokenizer: str | None = None
    encoder: str | None = None
    lexicon: str | None = None
    parser: str | None = None

    def __post_init__(self) -> None:
        if not (self.is_loopback or self.api_key):
            raise OptionError(
                f"--host {self.host!r} can be reached from other machines, so it needs an API "
                f"key. Put a long random one in the environment variable {KEY_VARIABLE}."
            )
        if self.api_key and not all("!" <= character <= "~" for character in self.api_key):
            raise OptionError(f"{KEY_VARIABLE} must be ASCII with no spaces, to fit in a header.")
        for name in ("workers", "queue", "max_bytes", "timeout", "time_limit"):
            if not 0 < (value := getattr(self, name)) < math.inf:
                raise OptionError(f"--{name.replace('_', '-')} must be above 0, not {value}.")
        # These are opened only for reviews, and a slip should not wait for the first to show.
        for path in filter(None, (self.lexicon, self.parser)):
            if not Path(path).exists():
                raise OptionError(f"{path}: there is no such file or folder. Check its path.")

    @property
    def is_loopback(self) -> bool:
        try:
            return ipaddress.ip_address(self.host).is_loopback
        except ValueError:
            return self.host.lower() == "localhost"

    def answers_to(self, name: str) -> bool:
        """Whether a Host header may hold this name.

        A site can point its own name at this machine, and a browser then lets it read replies.
        """
        if not (self.is_loopback or self.allow_host):
            return True  # The server's names are unknown, and such a site would lack the API key.
        names = ("localhost", "127.0.0.1", "::1", self.host, *self.allow_host)
        return name.lower() in (each.lower() for each in names)
