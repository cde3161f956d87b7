"""What the cards that bring neutral ships share. The ships carry the mark `card`, and stay with it on the map."""

from collections.abc import Mapping, Sequence
from typing import Any

from starledger.domain.games.sternenkinder.campaign.core.cards import Effect, Part, Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import NEUTRAL
from starledger.domain.games.sternenkinder.campaign.core.hooks import Amount
from starledger.domain.games.sternenkinder.campaign.points import BATTLE_ENDED, ENTERED, PHASE_END
from starledger.domain.games.sternenkinder.campaign.rules import events, exploration
from starledger.domain.games.sternenkinder.campaign.state import fights, holdings, systems, units


def guards(use: Use) -> list[units.Unit]:
    return [unit for unit in units.units_at(use.g, use.at, NEUTRAL) if unit.get("card") == use.card]


def reinforce(use: Use, designs: Mapping[str, int], **marks: Any) -> None:
    units.place_fleet(use.g, NEUTRAL, use.at, designs, card=use.card, **marks)


def disperse(use: Use) -> None:
    for unit in guards(use):
        units.remove_unit(use.g, unit["id"])


def exposed(use: Use) -> list[units.Unit]:
    """Those of the group that the neutrals can see, while there are any."""
    ships = events.group(use) if guards(use) else []
    return [ship for ship in ships if not units.is_hidden(use.g, use.at, ship)]


def way_back(use: Use) -> str | None:
    if use["origin"] and systems.tile(use.g, use["origin"]) != exploration.SUPERNOVA:
        origin: str = use["origin"]
        return origin
    return next(iter(fights.ways_out(use.g, use.seat, use.at)), None)


def retreat(use: Use, ships: Sequence[units.Unit]) -> None:
    if ships and (system := way_back(use)):
        exploration.shift(use.g, use.seat, [ship["id"] for ship in ships], use.at, system)


def lair(meet: Effect, won: Effect, lost: Effect | None = None, loot: Amount = 0) -> list[Part]:
    """`meet` is for a group that enters later. Each effect is for the player concerned."""

    def enter(use: Use) -> None:
        about = {"system": use.at, "deck": "", "units": [ship["id"] for ship in use["units"]], "origin": use["origin"]}
        meet(Use(use.g, use["seat"], use.card, use.at, about))

    def fought(use: Use) -> None:
        # Allies each hear of the same battle.
        if use.card not in holdings.lying(use.g, use.at):
            return
        if use["won"] and not guards(use):
            won(use.by(use["seat"]))
        elif use.get("lost") and lost:
            lost(use.by(use["seat"]))

    here: dict[str, Any] = {"reach": "anyone", "here": True}
    return [
        ENTERED.then(enter, **here),
        BATTLE_ENDED.then(fought, other=NEUTRAL, kind="space", **here),
        fights.LOOT_POINTS.add(loot, other=NEUTRAL, **here),
        PHASE_END.then(events.lift, phase="end", when=lambda use: use.at and not guards(use)),
    ]
