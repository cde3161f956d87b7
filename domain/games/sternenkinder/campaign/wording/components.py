"""What the ids of cards and units stand for."""

from collections.abc import Mapping
from typing import Any

from starledger.domain.games.sternenkinder.campaign.core.cards import CARDS
from starledger.domain.games.sternenkinder.forces import DESIGNS
from starledger.domain.games.sternenkinder.wording.units import design_text


def components() -> Mapping[str, Any]:
    designs = {**DESIGNS["ground"], **DESIGNS["space"]}
    return {
        "cards": {
            id: {"name": it.name, "german": it.german, "kind": it.kind, "text": it.text} for id, it in CARDS.items()
        },
        "units": {id: {"name": it.name, "german": it.german, "text": design_text(it)} for id, it in designs.items()},
    }
