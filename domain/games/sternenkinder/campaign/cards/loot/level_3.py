"""Level-3 loot."""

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
from starledger.domain.games.sternenkinder.campaign.rules import advisers
from starledger.domain.games.sternenkinder.campaign.rules.clashes import fight_again
from starledger.domain.games.sternenkinder.campaign.rules.loot import (
    haul,
)
from starledger.domain.games.sternenkinder.campaign.rules.movement_phase import travel
from starledger.domain.games.sternenkinder.campaign.rules.paths import Group, strategic_movement
from starledger.domain.games.sternenkinder.campaign.rules.research import RESEARCH
from starledger.domain.games.sternenkinder.campaign.rules.shipyards import buildable, lacks_starbase
from starledger.domain.games.sternenkinder.campaign.rules.treaties import FORCE_TREATY
from starledger.domain.games.sternenkinder.campaign.state import (
    accounts,
    holdings,
    relations,
    systems,
    units,
)
from starledger.domain.games.sternenkinder.units.ground import GROUND_UNITS, INFANTRY_CLASS

_STUDY_PLANS = RESEARCH.free(
    "study-blueprints",
    "Gain a technology, in place of 7 research",
    provided=lambda use: CARDS[use["technology"]].facts["field"] in ("military", "weapons", "foreign-policy"),
    steps=LOOT,
    otherwise=accounts.gains(research=7),
)


def _able_to_move(use: Use) -> Iterator[str]:
    fleet = units.fleet(use.g, use["place"], use.seat)
    return (it["id"] for it in fleet if "aboard" not in it and strategic_movement(use.g, use["place"], it))


def _group(use: Use) -> Group:
    return Group(use.g, use.seat, use["place"], units.among(use.g, use["place"], use["units"]))


def _move_again(use: Use) -> None:
    group = _group(use)
    path = group.paths_to(use["system"])[0]
    for system in path:
        fight_again(use.g, use.seat, system)
    travel(group, {"path": path}, path)


_MOVE_AGAIN = loot_choice(
    "move-again",
    "Move the fleet at {place} once more",
    _move_again,
    Some("units", "Which ships?", _able_to_move),
    One("system", "Where to?", lambda use: (it for it in _group(use).destinations() if systems.tile(use.g, it))),
)


def _captives(use: Use) -> list[str]:
    other = haul(use)["other"]
    theirs = (it for it in ("kosmoral", "sanktis-pupil") if holdings.holds(use.g, other, it))
    return [it for it in theirs if not holdings.holds(use.g, use.seat, it)]


def _turn_adviser(use: Use) -> None:
    g, other, adviser = use.g, haul(use)["other"], use["adviser"]
    levels = advisers.abilities(g, other, adviser)
    holdings.take_card(g, other, adviser)
    advisers.grant_adviser(g, use.seat, adviser, levels)


_TURN_ADVISER = loot_choice(
    "take-adviser",
    "Take over the loser's adviser, in place of 1 victory point",
    _turn_adviser,
    One("adviser", "Which one?", _captives),
    when=knows("expert-council"),
    otherwise=accounts.scores(),
)

_DICTATE = FORCE_TREATY.variant(
    "dictate-treaty",
    "Force a treaty, in place of 7 culture",
    provided=lambda use: not relations.at_war(use.g, use.seat, use["other"]),
    steps=LOOT,
    otherwise=accounts.gains(culture=7),
)


def _infantry(use: Use) -> list[str]:
    kinds = (GROUND_UNITS[it] for it in buildable(use.g, use.seat) if it in GROUND_UNITS)
    return [it.id for it in kinds if it.kind in INFANTRY_CLASS and it.cost for _ in range(budget(use) // it.cost)]


def _wages(use: Use) -> int:
    return sum(GROUND_UNITS[design].cost for design in use["designs"])


def _rescue(use: Use) -> None:
    spend(use, _wages(use))
    for design in ("transport", *use["designs"]):
        deliver(use, design)


_RESCUE = loot_choice(
    "rescue-survivors",
    "Gain a transport and buy infantry, in place of 7 food",
    _rescue,
    Some(
        "designs",
        "Which infantry? Their price is paid in loot points, and this card's 3 come back.",
        _infantry,
        least=0,
    ),
    when=knows("combined-arms"),
    provided=lambda use: _wages(use) <= budget(use),
    otherwise=accounts.gains(food=7),
)

_WELD = loot_choice(
    "weld-starbase",
    "Gain a starbase at {place}, in place of 7 money",
    lambda use: deliver(use, "starbase"),
    when=lambda use: knows("defence-forces")(use) and lacks_starbase(use.g, use["place"]),
    otherwise=accounts.gains(money=7),
)

DEFINITIONS = [
    loot_card(
        "blueprints",
        "Blaupausen",
        3,
        "Gain a military, weapons or foreign-policy technology whose prerequisites you have. Or gain 7 research.",
        offers(_STUDY_PLANS),
    ),
    loot_card(
        "helium-extraction",
        "Helium 3-Extraktion",
        3,
        "The fleet may move once more, through revealed systems. A battle that this brings is fought after all others.",
        offers(_MOVE_AGAIN),
        name="Helium-3 extraction",
    ),
    loot_card(
        "kosmoral-captured",
        "Kosmoral gefangen",
        3,
        "Against neutrals, draw again. Gain 1 victory point; or, with Expert council, take over the loser's Kosmoral "
        "or Sanktis pupil with its levels. It needs a slot as usual.",
        offers(_TURN_ADVISER),
        from_players=True,
    ),
    loot_card(
        "minister-captured",
        "Regierungsmitglied gefangen",
        3,
        "Against neutrals, draw again. Force a treaty on a player with whom you are not at war. Or gain 7 culture.",
        offers(_DICTATE),
        from_players=True,
    ),
    loot_card(
        "escape-pods",
        "Rettungskapseln",
        3,
        "With Combined arms, gain a transport; this card's 3 points come back, and you may buy infantry and heavy "
        "infantry with loot points in place of food. Or gain 7 food.",
        offers(_RESCUE),
    ),
    loot_card(
        "hulk-of-hulls",
        "Ungetüm aus Rümpfen",
        3,
        "With Defence forces, gain a starbase in the system if it has none. Or gain 7 money.",
        offers(_WELD),
    ),
]
