"""Outposts: the lasting income from an event card (SKC-50)."""

from typing import Any

from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy
from starledger.domain.games.sternenkinder.campaign.core.layout import Value

# Each has `system`, `owner`, `card` and `goods`.
OUTPOSTS = Value[list[dict[str, Any]]]("outposts", [])


def outposts(g: Galaxy, seat: int, system: str | None = None) -> list[dict[str, Any]]:
    return [it for it in g.get(OUTPOSTS) if it["owner"] == seat and system in (None, it["system"])]
