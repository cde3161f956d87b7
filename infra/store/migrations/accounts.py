"""Version 2: signing in by mail, and links that open one seat."""

from starledger.infra.store.migrations import Step

# The tables that it adds.
TABLES: tuple[str, ...] = ()

STEPS: list[Step] = []
