"""Reads the latest battle from a view of the table, for the text form and the board."""

from collections.abc import Sequence

from starledger.domain.games.sternenkinder.battlefield.sight import Sight
from starledger.domain.games.sternenkinder.distant_war.layout import FOUGHT
from starledger.domain.games.sternenkinder.distant_war.wording import briefing_text
from starledger.domain.games.sternenkinder.field import DESIGN_IDS, FIELD, Getter
from starledger.domain.games.sternenkinder.forces import DESIGNS, TERRAIN
from starledger.domain.games.sternenkinder.scenarios import SCENARIOS


def sight_of(get: Getter, names: Sequence[str]) -> Sight:
    fought = get(FOUGHT)
    return Sight(
        get,
        FIELD,
        [DESIGNS[fought["theatre"]][key] for key in get(DESIGN_IDS)],
        briefing_text(fought, names),
        fought["commanders"],
        ["Enemy" if seat is None else names[seat] for seat in fought["commanders"]],
        TERRAIN[fought["terrain"]] if fought["theatre"] == "space" and not fought["quick"] else None,
        SCENARIOS.get(fought["scenario"]),
    )
