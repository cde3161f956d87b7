"""How much one gateway takes from its callers."""

import time
from collections import Counter
from dataclasses import dataclass

from starledger.domain.refusal import Code, Refusal


@dataclass(frozen=True)
class Limits:
    # For each token; without a valid one, for each address.
    requests_per_second: int = 2000
    # At about 70 KB each, this keeps a gateway near 500 MB.
    connections: int = 6000
    # A live connection whose reader takes nothing for this long is closed.
    slow_reader_seconds: float = 10
    # How long a live connection goes on before it asks again whether its token has been revoked.
    trust_seconds: float = 5


class RateLimit:
    """Counts by the second, so that it remembers no caller for longer."""

    def __init__(self, most: int) -> None:
        self._most, self._second = most, 0
        self._counts: Counter[str] = Counter()

    def charge(self, caller: str) -> None:
        if (second := int(time.monotonic())) != self._second:
            self._second, self._counts = second, Counter()
        self._counts[caller] += 1
        if self._counts[caller] > self._most:
            raise Refusal(Code.TOO_MANY_REQUESTS, f"The limit is {self._most} requests a second. Try again in one.")
