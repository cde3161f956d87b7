"""The black-hole deck."""

from starledger.domain.games.sternenkinder.campaign.core.actions import ENCOUNTERS, choice
from starledger.domain.games.sternenkinder.campaign.core.asks import Many, One, Some
from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Line
from starledger.domain.games.sternenkinder.campaign.core.goods import C, R
from starledger.domain.games.sternenkinder.campaign.points import ENTERED, PHASE_END
from starledger.domain.games.sternenkinder.campaign.rules import events, exploration
from starledger.domain.games.sternenkinder.campaign.rules.anomalies import anomaly
from starledger.domain.games.sternenkinder.campaign.rules.events import BLACK_HOLE, event
from starledger.domain.games.sternenkinder.campaign.rules.paths import Group
from starledger.domain.games.sternenkinder.campaign.state import accounts, holdings, tactics, units
from starledger.domain.games.sternenkinder.units.parts import PARTS

_SURVIVES = 6

_TRAPPED = Line("trapped", "Trapped in the event horizon at {system}: {units} of {seat}.")


def _instruments_fail(use: Use) -> None:
    events.discard(use)
    for ship in events.group(use):
        if not events.passes_roll(use, _SURVIVES, units.design(use.g, ship).initiative, [ship["id"]]):
            units.destroy_unit(use.g, ship["id"])


def _equipment(use: Use) -> int:
    """Of the best-equipped ship."""
    fitted = (units.parts(use.g, use["system"], ship) for ship in events.group(use))
    counts = (sum(it in PARTS and PARTS[it].slot in ("equipment", "none") for it in parts) for parts in fitted)
    return max(counts, default=0)


def _listen(use: Use) -> None:
    ids = [ship["id"] for ship in events.group(use)]
    if ids and not events.passes_roll(use, _SURVIVES, use.get("culture", 0) + _equipment(use), ids):
        for ship in ids:
            units.destroy_unit(use.g, ship)


_RESIST = choice(
    "resist-voices",
    "Resist the voices at {system}",
    _listen,
    Many("culture", "How much culture do you add to the roll?", 1, lambda use: _SURVIVES - 1 - _equipment(use)),
    steps=ENCOUNTERS,
    when=events.group,
    price=lambda use: {C: use["culture"]},
    otherwise=_listen,
)


def _hear_voices(use: Use) -> None:
    events.discard(use)
    _RESIST.offer(use, **events.details(use))


def _slung(use: Use) -> list[units.Unit]:
    return units.among(use.g, use["hole"], use["units"])


_SLING = choice(
    "slingshot",
    "Use the slingshot at {hole}",
    lambda use: exploration.enter(use.g, use.seat, [ship["id"] for ship in _slung(use)], use["hole"], use["system"]),
    One("system", "Where to?", lambda use: Group(use.g, use.seat, use["hole"], _slung(use)).steps_from(use["hole"])),
    steps=ENCOUNTERS,
    when=_slung,
)


def _gather_speed(use: Use) -> None:
    events.discard(use)
    _SLING.offer(use, hole=use["system"], units=use["units"])


def _trapped(use: Use) -> list[units.Unit]:
    return [unit for unit in use.counter("trapped", []) if unit["owner"] in use.g.players]


def _trap(use: Use) -> None:
    caught = units.with_cargo(units.units_at(use.g, use["system"]), use["units"])
    if lying := events.leave(use):
        lying.set_counter([{name: it for name, it in unit.items() if name != "damage"} for unit in caught], "trapped")
        _TRAPPED(use.g, seat=use.seat, system=use["system"], units=[unit["id"] for unit in caught])
        for unit in caught:
            units.remove_unit(use.g, unit["id"])


def _rescue(use: Use) -> None:
    freed = units.with_cargo(_trapped(use), use["freed"])
    use.set_counter([unit for unit in _trapped(use) if unit not in freed], "trapped")
    units.restore_units(use.g, use.at, freed)
    if not _trapped(use):
        events.keep(use)


def _draw_after_all(use: Use) -> None:
    if ships := [ship["id"] for ship in events.group(use)]:
        events.draw_event(use.g, use.seat, use.at, unit_ids=ships, origin=use["origin"])


_RESCUE = choice(
    "rescue",
    "Rescue trapped units, in place of drawing an event",
    _rescue,
    Some(
        "freed",
        "Which ones, for 1 research a unit?",
        lambda use: [it["id"] for it in _trapped(use) if "aboard" not in it],
    ),
    steps=ENCOUNTERS,
    price=lambda use: {R: len(units.with_cargo(_trapped(use), use["freed"]))},
    otherwise=_draw_after_all,
)


def _offer_rescue(use: Use) -> None:
    ids = [ship["id"] for ship in use["units"]]
    _RESCUE.offer(use.by(use["seat"]), system=use.at, units=ids, origin=use["origin"])


def _brings_a_researcher(use: Use) -> bool:
    return units.has_researcher(use.g, use["units"])


def _aim_dark_matter(use: Use) -> None:
    if member := tactics.named_member(use, use["unit"]):
        (use["side"] if member in use["enemy"].members else use["enemy"]).cards["dark_matter"] = member


def _spend(use: Use) -> None:
    if holdings.holds(use.g, use.seat, use.card):
        events.spend(use.g, use.seat, use.card)


DEFINITIONS = [
    anomaly(
        "dark-matter",
        "Dunkle Materie",
        "Gain 4 research and keep this card. Discard it before any space battle to deal 2 hull damage to one ship.",
        accounts.gains(research=4),
        tactics.tactic(
            "dark-matter",
            "Hit a ship with Dark matter",
            _aim_dark_matter,
            One("unit", "Which ship?", tactics.targets),
            theatre="space",
            fits=lambda use, fight: True,
            then=_spend,
        ),
        stages=1,
        deck=BLACK_HOLE,
    ),
    event(
        "instrument-failure",
        "Instrumentenausfall",
        BLACK_HOLE,
        "Roll a die for each ship of the group and add its initiative. On less than 6 it is destroyed.",
        _instruments_fail,
    ),
    event(
        "spacetime-distortion",
        "Raumzeitverzerrung",
        BLACK_HOLE,
        "The group is trapped on this card, and costs no upkeep there. A research ship that enters may free units for "
        "1 research each, and then draws no event. Whoever frees the last one takes this card.",
        _trap,
        ENTERED.then(_offer_rescue, reach="anyone", here=True, when=_brings_a_researcher),
        events.SPARED.give(reach="anyone", here=True, when=_brings_a_researcher),
        PHASE_END.then(events.lift, phase="end", when=lambda use: use.at and not _trapped(use)),
    ),
    event("slingshot", "Schleudersprung", BLACK_HOLE, "The group may move on by 1 system.", _gather_speed),
    event(
        "voices-from-the-deep",
        "Stimmen aus der Tiefe",
        BLACK_HOLE,
        "Spend any amount of culture, then roll a die. Add that amount, and 1 for each piece of equipment on the "
        "best-equipped ship. On less than 6 the whole group is destroyed.",
        _hear_voices,
    ),
]
