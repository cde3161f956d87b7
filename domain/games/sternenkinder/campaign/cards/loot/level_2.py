"""Level-2 loot."""

from collections.abc import Iterator

from starledger.domain.games.sternenkinder.campaign.cards.loot.common import (
    budget,
    deliver,
    knows,
    loot_card,
    loot_choice,
    offers,
    spend,
)
from starledger.domain.games.sternenkinder.campaign.core.actions import LOOT
from starledger.domain.games.sternenkinder.campaign.core.asks import One, Some
from starledger.domain.games.sternenkinder.campaign.core.cards import CARDS, Use
from starledger.domain.games.sternenkinder.campaign.rules.black_market import draw_black_market
from starledger.domain.games.sternenkinder.campaign.rules.blueprints import blueprints
from starledger.domain.games.sternenkinder.campaign.rules.hiring import FOR_HIRE
from starledger.domain.games.sternenkinder.campaign.rules.institution_procedure import granted
from starledger.domain.games.sternenkinder.campaign.rules.institutions import GO_UNDERGROUND
from starledger.domain.games.sternenkinder.campaign.rules.loot import (
    LOOT_SPENT,
    add_points,
    change_haul,
    haul,
    points_left,
    technology_for,
)
from starledger.domain.games.sternenkinder.campaign.state import (
    accounts,
    designs,
    holdings,
    networks,
    outfitting,
    units,
)

_VETERANS = "veteran-crew"
# What a salvaged ship keeps.
_LASTING_MARKS = (
    "mercenary",
    "hired",
    "seele",
    "upkeep",
    "freebooter",
    "bought",
    "movement",
    "leaves",
    "spares_planets",
)


def _hull(use: Use, design: str) -> int:
    return designs.design_of(use.g, use.seat, design).hull


def _wrecks(use: Use) -> dict[str, units.Unit]:
    """The Sovereignty is lost for ever, and a rented ship was not the seat's."""
    return {
        it["id"]: it
        for it in haul(use)["wrecks"]
        if "fitted" not in it and "lease" not in it and it["design"] not in ("sovereignty", "hegemony")
    }


def _restoring(use: Use) -> int:
    return sum(_hull(use, _wrecks(use)[it]["design"]) for it in use["units"])


def _restore(use: Use) -> None:
    spend(use, _restoring(use))
    for wreck in (_wrecks(use)[it] for it in use["units"]):
        marks = {name: wreck[name] for name in _LASTING_MARKS if name in wreck}
        deliver(use, wreck["design"], **marks)
    change_haul(use, wrecks=[it for it in haul(use)["wrecks"] if it["id"] not in use["units"]])


_RESTORE = loot_choice(
    "restore-ships",
    "Restore ships that you lost in the battle",
    _restore,
    Some("units", "Which ones? Each costs its hull in loot points, and this card's 2 come back.", _wrecks),
    provided=lambda use: _restoring(use) <= budget(use),
)


def _green_crews(use: Use) -> Iterator[str]:
    return (it for it in blueprints(use.g, use.seat) if outfitting.with_room(use.g, use.seat, it, [_VETERANS]))


def _train(use: Use) -> None:
    add_points(use, 1 - len(use["designs"]))
    for design in use["designs"]:
        outfitting.install(use.g, use.seat, design, _VETERANS)


_TRAIN = loot_choice(
    "train-veterans",
    "Give blueprints a veteran crew, in place of 4 culture",
    _train,
    Some(
        "designs",
        "Which ones? Each after the first costs 1 loot point.",
        _green_crews,
        most=lambda use: 1 + points_left(use),
    ),
    otherwise=accounts.gains(culture=4),
)

_GO_UNDERGROUND = granted(GO_UNDERGROUND, "loot-underground", "").variant(
    "slip-away", "Go underground for free", steps=LOOT
)


def _infiltrate(use: Use) -> None:
    if use["place"] not in use.g.get(networks.NETWORKS[use.seat]):
        networks.change_network(use.g, use.seat, use["place"], 1)
    _GO_UNDERGROUND.offer(use, granted=True)


_INFILTRATE = loot_choice(
    "use-intelligence",
    "Gain a network at {place}, in place of 4 culture",
    _infiltrate,
    when=knows("strategic-infiltration"),
    otherwise=accounts.gains(culture=4),
)

_COPY_PART = loot_choice(
    "loot-another-part",
    "Install another part that the enemy used",
    lambda use: outfitting.install(use.g, use.seat, use["design"], use["part"]),
    One("design", "On which blueprint?", lambda use: blueprints(use.g, use.seat)),
    One("part", "Which part?", lambda use: outfitting.with_room(use.g, use.seat, use["design"], use["known"])),
)


def _enemy_parts(use: Use) -> list[str]:
    return [part for part in haul(use)["parts"] if technology_for(part)]


def _copy_first(use: Use) -> None:
    _COPY_PART.effect(use)
    change_haul(use, copying=True)


def _copy_more(use: Use) -> None:
    """Only now is it known how many level-1 cards were drawn."""
    for card in haul(use)["drawn"]:
        if haul(use).get("copying") and CARDS[card].facts["level"] == 1:
            _COPY_PART.offer(use, known=_enemy_parts(use))


_COPY_FIRST = _COPY_PART.variant(
    "loot-part",
    "Install a part that the enemy used, in place of 4 research",
    effect=_copy_first,
    otherwise=accounts.gains(research=4),
)


def _glory_price(use: Use) -> int:
    friend = any(holdings.holds(use.g, use.seat, card) for card in ("seele-partnership", "seele"))
    return _hull(use, use["design"]) * (1 if friend else 2)


def _enlist(use: Use) -> None:
    spend(use, _glory_price(use))
    deliver(use, use["design"], mercenary=True, upkeep={})


_ENLIST = loot_choice(
    "enlist-mercenary",
    "Enlist a mercenary unit for loot points",
    _enlist,
    One("design", "Which one?", FOR_HIRE),
    provided=lambda use: _glory_price(use) <= budget(use),
)

DEFINITIONS = [
    loot_card(
        "salvage",
        "Ausschlachtung",
        2,
        "You may restore ships that you lost in this battle, each for its full hull in loot points. If you do, this "
        "card's 2 points come back.",
        offers(_RESTORE),
    ),
    loot_card(
        "experience",
        "Erfahrungsschatz",
        2,
        "Give one of your blueprints a veteran crew, for free and without its technology, and another for each loot "
        "point that you spend. Or gain 4 culture.",
        offers(_TRAIN),
    ),
    loot_card(
        "cargo-hold",
        "Frachtraum",
        2,
        "Gain 3 loot points. This card is shuffled back only when you have spent them all.",
        lambda use: add_points(use, 3),
        stays_out=True,
    ),
    loot_card(
        "intelligence-data",
        "Geheimdienstdaten",
        2,
        "With Strategic infiltration, gain a level-1 network in the system, and then one of your research ships may go "
        "underground for free. Or gain 4 culture.",
        offers(_INFILTRATE),
    ),
    loot_card(
        "illegal-cargo",
        "Illegale Fracht",
        2,
        "Gain the top card of the black-market deck.",
        lambda use: draw_black_market(use.g, use.seat),
    ),
    loot_card(
        "intact-systems",
        "Intakte Systeme",
        2,
        "Install a weapon or part that the enemy used on one of your blueprints, for free and without its technology, "
        "and one more for each level-1 card that you draw from this battle. It must be one that a technology unlocks. "
        "Or gain 4 research.",
        lambda use: _COPY_FIRST.offer(use, known=_enemy_parts(use)),
        LOOT_SPENT.then(_copy_more),
        stays_out=True,
    ),
    loot_card(
        "call-of-glory",
        "Ruf des Ruhms",
        2,
        "You may gain a mercenary unit with no upkeep, for twice its hull in loot points, or for its hull if you have "
        "the Seele partnership or the company Seele. If you do, this card's 2 points come back.",
        offers(_ENLIST),
    ),
]
