"""The three loot decks. A choice that is passed up gives the card's other reward."""

from collections.abc import Iterator
from typing import Any

from starledger.domain.games.sternenkinder.campaign.core.actions import LOOT, Action, choice
from starledger.domain.games.sternenkinder.campaign.core.asks import Ask, One, Some
from starledger.domain.games.sternenkinder.campaign.core.cards import CARDS, Card, Effect, Part, Use
from starledger.domain.games.sternenkinder.campaign.core.goods import C, F, M, R
from starledger.domain.games.sternenkinder.campaign.rules import advisers, cargo, loot
from starledger.domain.games.sternenkinder.campaign.rules.black_market import draw_black_market
from starledger.domain.games.sternenkinder.campaign.rules.blueprints import blueprints
from starledger.domain.games.sternenkinder.campaign.rules.clashes import fight_again
from starledger.domain.games.sternenkinder.campaign.rules.hiring import FOR_HIRE
from starledger.domain.games.sternenkinder.campaign.rules.institution_procedure import granted
from starledger.domain.games.sternenkinder.campaign.rules.institutions import GO_UNDERGROUND
from starledger.domain.games.sternenkinder.campaign.rules.loot import (
    LOOT_SPENT,
    LOOTED,
    add_points,
    change_haul,
    haul,
    points_left,
    technology_for,
)
from starledger.domain.games.sternenkinder.campaign.rules.movement_phase import travel
from starledger.domain.games.sternenkinder.campaign.rules.paths import Group, strategic_movement
from starledger.domain.games.sternenkinder.campaign.rules.research import RESEARCH
from starledger.domain.games.sternenkinder.campaign.rules.shipyards import buildable, lacks_starbase
from starledger.domain.games.sternenkinder.campaign.rules.treaties import FORCE_TREATY
from starledger.domain.games.sternenkinder.campaign.state import (
    accounts,
    designs,
    holdings,
    networks,
    planets,
    relations,
    systems,
    units,
)
from starledger.domain.games.sternenkinder.campaign.state.shares import GAIN_SHARES
from starledger.domain.games.sternenkinder.units.ground import GROUND_UNITS, INFANTRY_CLASS

# By the number of other level-1 cards held.
_SET_BONUS = (0, 1, 2, 4, 8)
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


def _loot(id: str, german: str, level: int, text: str, effect: Effect, *parts: Part, **facts: Any) -> Card:
    return Card(
        id, german, "loot", text, LOOTED.then(effect), *parts, decks=[loot.DECKS[level].name], level=level, **facts
    )


def _kept(id: str, german: str, reward: str, goods: dict[str, int]) -> Card:
    def keep(use: Use) -> None:
        accounts.gain(use, goods)
        if bonus := _SET_BONUS[min(len(holdings.held(use.g, use.seat, "loot")), len(_SET_BONUS) - 1)]:
            GAIN_SHARES.offer(use, count=bonus)
        holdings.give_card(use.g, use.seat, id, quietly=True)

    text = (
        f"Gain {reward}, and keep this card. If you hold 1, 2, 3, or 4 or more other level-1 loot cards, also gain "
        "1, 2, 4 or 8 resources of your choice."
    )
    return _loot(id, german, 1, text, keep, copies=4)


def _pick(id: str, label: str, effect: Effect, *asks: Ask, **keywords: Any) -> Action:
    return choice(id, label, effect, *asks, steps=LOOT, **keywords)


def _offer(action: Action) -> Effect:
    return lambda use: action.offer(use, place=use["system"])


def _has(technology: str) -> Effect:
    return lambda use: holdings.holds(use.g, use.seat, technology)


def _budget(use: Use) -> int:
    """With the card's own price, which comes back if it is used."""
    return points_left(use) + int(CARDS[use.card].facts["level"])


def _spend(use: Use, points: int) -> None:
    change_haul(use, points=_budget(use) - points)


def _deliver(use: Use, design: str, **marks: Any) -> None:
    """Troops that find neither a transport nor a planet of their own there go to the home world."""
    g, seat, system = use.g, use.seat, use["place"]
    fleet = units.fleet(g, system, seat)
    if designs.is_ship(design) or planets.owner(g, system) == seat:
        units.place_unit(g, seat, system, design, **marks)
    elif any(cargo.room(g, system, ship, cargo.TRANSPORT) for ship in fleet):
        cargo.load(g, system, fleet, [units.place_unit(g, seat, system, design, **marks)["id"]])
    elif planets.planets(g, seat):
        units.place_unit(g, seat, planets.home(g, seat), design, **marks)


def _hull(use: Use, design: str) -> int:
    return units.design_of(use.g, use.seat, design).hull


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
    _spend(use, _restoring(use))
    for wreck in (_wrecks(use)[it] for it in use["units"]):
        marks = {name: wreck[name] for name in _LASTING_MARKS if name in wreck}
        _deliver(use, wreck["design"], **marks)
    change_haul(use, wrecks=[it for it in haul(use)["wrecks"] if it["id"] not in use["units"]])


_RESTORE = _pick(
    "restore-ships",
    "Restore ships that you lost in the battle",
    _restore,
    Some("units", "Which ones? Each costs its hull in loot points, and this card's 2 come back.", _wrecks),
    provided=lambda use: _restoring(use) <= _budget(use),
)


def _green_crews(use: Use) -> Iterator[str]:
    return (it for it in blueprints(use.g, use.seat) if designs.with_room(use.g, use.seat, it, [_VETERANS]))


def _train(use: Use) -> None:
    add_points(use, 1 - len(use["designs"]))
    for design in use["designs"]:
        designs.install(use.g, use.seat, design, _VETERANS)


_TRAIN = _pick(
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


_INFILTRATE = _pick(
    "use-intelligence",
    "Gain a network at {place}, in place of 4 culture",
    _infiltrate,
    when=_has("strategic-infiltration"),
    otherwise=accounts.gains(culture=4),
)

_COPY_PART = _pick(
    "loot-another-part",
    "Install another part that the enemy used",
    lambda use: designs.install(use.g, use.seat, use["design"], use["part"]),
    One("design", "On which blueprint?", lambda use: blueprints(use.g, use.seat)),
    One("part", "Which part?", lambda use: designs.with_room(use.g, use.seat, use["design"], use["known"])),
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
    _spend(use, _glory_price(use))
    _deliver(use, use["design"], mercenary=True, upkeep={})


_ENLIST = _pick(
    "enlist-mercenary",
    "Enlist a mercenary unit for loot points",
    _enlist,
    One("design", "Which one?", FOR_HIRE),
    provided=lambda use: _glory_price(use) <= _budget(use),
)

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


_MOVE_AGAIN = _pick(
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


_TURN_ADVISER = _pick(
    "take-adviser",
    "Take over the loser's adviser, in place of 1 victory point",
    _turn_adviser,
    One("adviser", "Which one?", _captives),
    when=_has("expert-council"),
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
    return [it.id for it in kinds if it.kind in INFANTRY_CLASS and it.cost for _ in range(_budget(use) // it.cost)]


def _wages(use: Use) -> int:
    return sum(GROUND_UNITS[design].cost for design in use["designs"])


def _rescue(use: Use) -> None:
    _spend(use, _wages(use))
    for design in ("transport", *use["designs"]):
        _deliver(use, design)


_RESCUE = _pick(
    "rescue-survivors",
    "Gain a transport and buy infantry, in place of 7 food",
    _rescue,
    Some(
        "designs",
        "Which infantry? Their price is paid in loot points, and this card's 3 come back.",
        _infantry,
        least=0,
    ),
    when=_has("combined-arms"),
    provided=lambda use: _wages(use) <= _budget(use),
    otherwise=accounts.gains(food=7),
)

_WELD = _pick(
    "weld-starbase",
    "Gain a starbase at {place}, in place of 7 money",
    lambda use: _deliver(use, "starbase"),
    when=lambda use: _has("defence-forces")(use) and lacks_starbase(use.g, use["place"]),
    otherwise=accounts.gains(money=7),
)

DEFINITIONS = [
    _kept("data-core", "Datenspeicher", "2 research", {R: 2}),
    _kept("rare-earths", "Seltene Erden", "2 money", {M: 2}),
    _kept("flotsam", "Treibgut", "1 money, 1 food and 1 research", {M: 1, F: 1, R: 1}),
    _kept("trophy", "Trophäe", "2 culture", {C: 2}),
    _kept("supplies", "Vorräte", "2 food", {F: 2}),
    _loot(
        "salvage",
        "Ausschlachtung",
        2,
        "You may restore ships that you lost in this battle, each for its full hull in loot points. If you do, this "
        "card's 2 points come back.",
        _offer(_RESTORE),
    ),
    _loot(
        "experience",
        "Erfahrungsschatz",
        2,
        "Give one of your blueprints a veteran crew, for free and without its technology, and another for each loot "
        "point that you spend. Or gain 4 culture.",
        _offer(_TRAIN),
    ),
    _loot(
        "cargo-hold",
        "Frachtraum",
        2,
        "Gain 3 loot points. This card is shuffled back only when you have spent them all.",
        lambda use: add_points(use, 3),
        stays_out=True,
    ),
    _loot(
        "intelligence-data",
        "Geheimdienstdaten",
        2,
        "With Strategic infiltration, gain a level-1 network in the system, and then one of your research ships may go "
        "underground for free. Or gain 4 culture.",
        _offer(_INFILTRATE),
    ),
    _loot(
        "illegal-cargo",
        "Illegale Fracht",
        2,
        "Gain the top card of the black-market deck.",
        lambda use: draw_black_market(use.g, use.seat),
    ),
    _loot(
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
    _loot(
        "call-of-glory",
        "Ruf des Ruhms",
        2,
        "You may gain a mercenary unit with no upkeep, for twice its hull in loot points, or for its hull if you have "
        "the Seele partnership or the company Seele. If you do, this card's 2 points come back.",
        _offer(_ENLIST),
    ),
    _loot(
        "blueprints",
        "Blaupausen",
        3,
        "Gain a military, weapons or foreign-policy technology whose prerequisites you have. Or gain 7 research.",
        _offer(_STUDY_PLANS),
    ),
    _loot(
        "helium-extraction",
        "Helium 3-Extraktion",
        3,
        "The fleet may move once more, through revealed systems. A battle that this brings is fought after all others.",
        _offer(_MOVE_AGAIN),
        name="Helium-3 extraction",
    ),
    _loot(
        "kosmoral-captured",
        "Kosmoral gefangen",
        3,
        "Against neutrals, draw again. Gain 1 victory point; or, with Expert council, take over the loser's Kosmoral "
        "or Sanktis pupil with its levels. It needs a slot as usual.",
        _offer(_TURN_ADVISER),
        from_players=True,
    ),
    _loot(
        "minister-captured",
        "Regierungsmitglied gefangen",
        3,
        "Against neutrals, draw again. Force a treaty on a player with whom you are not at war. Or gain 7 culture.",
        _offer(_DICTATE),
        from_players=True,
    ),
    _loot(
        "escape-pods",
        "Rettungskapseln",
        3,
        "With Combined arms, gain a transport; this card's 3 points come back, and you may buy infantry and heavy "
        "infantry with loot points in place of food. Or gain 7 food.",
        _offer(_RESCUE),
    ),
    _loot(
        "hulk-of-hulls",
        "Ungetüm aus Rümpfen",
        3,
        "With Defence forces, gain a starbase in the system if it has none. Or gain 7 money.",
        _offer(_WELD),
    ),
]
