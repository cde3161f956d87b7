"""The time, in the one form that is stored."""

import time

from starledger.domain.match.instants import spell


def now() -> str:
    return spell(time.time_ns() // 1_000_000)
