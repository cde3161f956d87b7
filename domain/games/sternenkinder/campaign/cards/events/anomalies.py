"""The anomaly deck."""

from collections.abc import Iterator

from starledger.domain.games.sternenkinder.campaign.core.actions import ENCOUNTERS, choice
from starledger.domain.games.sternenkinder.campaign.core.asks import One, Some
from starledger.domain.games.sternenkinder.campaign.core.cards import CARDS, Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import NEUTRAL, Line
from starledger.domain.games.sternenkinder.campaign.core.goods import R
from starledger.domain.games.sternenkinder.campaign.points import PHASE_START
from starledger.domain.games.sternenkinder.campaign.rules import advisers, events, exploration
from starledger.domain.games.sternenkinder.campaign.rules.anomalies import anomaly
from starledger.domain.games.sternenkinder.campaign.rules.events import ANOMALY, BLACK_HOLE, STORM
from starledger.domain.games.sternenkinder.campaign.rules.government import ADOPT_GOVERNMENT, ADOPT_POLICY
from starledger.domain.games.sternenkinder.campaign.rules.research import RESEARCH, grant_technology
from starledger.domain.games.sternenkinder.campaign.state import accounts, decks, designs, holdings, systems, units
from starledger.domain.games.sternenkinder.campaign.state.operatives import is_immune
from starledger.domain.games.sternenkinder.campaign.state.shares import GAIN_SHARES

_TRAVELS = Line("traveller-moves-on", "The traveller moves on into the {deck} deck.")
_THAWED = Line("stasis-pod", "{seat} finds {card} in the stasis pod.")

_REFORMS = {
    "government": ADOPT_GOVERNMENT.free("academy-government", "Change government for free", waits=True),
    "policy": ADOPT_POLICY.free("academy-policy", "Adopt a policy for free", waits=True),
}
_REFORM = choice(
    "academy-reform",
    "Learn from the academy ship",
    lambda use: _REFORMS[use["reform"]].offer(use),
    One("reform", "What do you get for free?", tuple(_REFORMS)),
    waits=True,
)


def _learn_politics(use: Use) -> None:
    lacking = [it for it in ("political-philosophy", "political-vision") if not holdings.holds(use.g, use.seat, it)]
    if lacking:
        grant_technology(use.g, use.seat, lacking[0])
    else:
        _REFORM.offer(use)


def _shared(use: Use) -> Use:
    """For counters that go with the card, whoever has it."""
    return Use(use.g, NEUTRAL, use.card)


def _decode(use: Use) -> None:
    _shared(use).set_counter(False, "unread")
    RESEARCH.effect(use)


def _follow_the_traveller(use: Use) -> None:
    g, source = use.g, events.deck_of(use.g, use.card).out
    accounts.gain(use, {R: 2})
    if (stage := _shared(use).raise_counter()) < 3:
        deck = events.EVENT_DECKS[STORM if stage == 1 else BLACK_HOLE]
        _TRAVELS(g, deck=deck.name)
        deck.shuffle_back(g, use.card, source)
        return
    _shared(use).set_counter(0)
    decks.move(g, use.card, source, events.EVENT_DECKS[ANOMALY].out)
    events.keep(use)
    accounts.score(use)
    units.place_unit(g, use.seat, use["system"], "traveller", upkeep={})


def _in_the_flash(use: Use) -> Iterator[str]:
    """A diplomat is immune."""
    g = use.g
    for system, unit in (found for other in g.others(use.seat) for found in units.units_of(g, other)):
        near = designs.is_civil(unit["design"]) and systems.distance(system, use["system"]) <= 3
        if near and not units.is_hidden(g, system, unit) and not is_immune(g, unit):
            yield unit["id"]


_FLASH = choice(
    "neutron-flash",
    "Destroy a civilian ship, in place of gaining 4 research",
    lambda use: units.destroy_unit(use.g, use["unit"], use.seat),
    One("unit", "Which ship?", _in_the_flash),
    steps=ENCOUNTERS,
    otherwise=accounts.gains(research=4),
)


def _becomes(use: Use, tile: str, research: int) -> None:
    accounts.gain(use, {R: research})
    exploration.replace_tile(use.g, use["system"], tile)


def _let_sleep(use: Use) -> None:
    advisers.ADVISERS.put_under(use.g, use["adviser"])
    if half := sum(CARDS[use["adviser"]].facts["prices"][0].values()) // 2:
        GAIN_SHARES.offer(use, count=half)


_WAKE = choice(
    "wake-adviser",
    "Take on {adviser}, in place of gaining half the price",
    lambda use: advisers.grant_adviser(use.g, use.seat, use["adviser"]),
    steps=ENCOUNTERS,
    when=lambda use: not advisers.employs(use.g, use.seat, use["adviser"]),
    otherwise=_let_sleep,
)


def _open_the_pod(use: Use) -> None:
    if adviser := advisers.ADVISERS.draw(use.g):
        _THAWED(use.g, seat=use.seat, card=adviser)
        _WAKE.offer(use, adviser=adviser)


def _collapse(use: Use) -> None:
    if use.raise_counter() >= 2:
        exploration.replace_tile(use.g, use.at, BLACK_HOLE)


def _draw_from_charts(use: Use) -> None:
    for deck in use["decks"]:
        ships = [ship["id"] for ship in events.group(use)]
        events.draw_event(use.g, use.seat, use["system"], deck, ships)


_CHARTS = choice(
    "read-charts",
    "Draw two events at {system}",
    _draw_from_charts,
    Some("decks", "From which decks?", [deck for deck in events.CALM for _ in range(2)], 2, 2),
    steps=ENCOUNTERS,
    required=True,
)


def _salvage_the_cruiser(use: Use) -> None:
    if holdings.holds(use.g, use.seat, "ships-3"):
        units.place_unit(use.g, use.seat, use["system"], "cruiser")
    else:
        grant_technology(use.g, use.seat, "ships-3")


DEFINITIONS = [
    anomaly(
        "academy-ship",
        "Akademieschiff",
        "Gain Political philosophy, or Political vision if you have that. If you have both, change your government or "
        "adopt a policy once, for free.",
        _learn_politics,
        stages=2,
    ),
    anomaly(
        "ghost-transmission",
        "Geisterhafte Übertragung",
        "Once, now or later, gain for free a technology that another player has and whose prerequisites you have.",
        lambda use: _shared(use).set_counter(True, "unread"),
        RESEARCH.free(
            "ghost-transmission",
            "Take another player's technology for free",
            effect=_decode,
            when=lambda use: not use.at and _shared(use).counter("unread"),
            provided=lambda use: set(holdings.holders(use.g, use["technology"])) - {use.seat},
        ),
        stages=2,
    ),
    anomaly(
        "the-traveller",
        "Der Reisende",
        "Gain 2 research. The first time, it is then shuffled into the storm deck, and the second time into the "
        "black-hole deck. Whoever studies it the third time scores 1 victory point and gains the Traveller, a capital "
        "ship with no upkeep.",
        _follow_the_traveller,
        stages=1,
        wanders=True,
    ),
    anomaly(
        "neutron-flash",
        "Neutronenblitz",
        "Destroy another player's civilian ship within 3 systems, other than a diplomat, or else gain 4 research.",
        lambda use: _FLASH.offer(use, system=use["system"]),
        stages=1,
    ),
    anomaly(
        "quantum-tunnel",
        "Quantentunnel",
        "Gain 4 research. The system becomes a quantum tunnel, which is next to every other one.",
        lambda use: _becomes(use, exploration.TUNNEL, 4),
        stages=1,
        copies=3,
    ),
    anomaly(
        "stasis-pod",
        "Stasiskapsel",
        "Draw an adviser. Take it on for free, in place of your present one if need be, or gain half its price in "
        "resources of your choice.",
        _open_the_pod,
        stages=3,
    ),
    anomaly(
        "dying-star",
        "Sterbender Stern",
        "Gain 6 research. The system becomes a supernova, and the ships there flee. If it is not studied by the "
        "second end phase, it becomes a black hole.",
        lambda use: _becomes(use, exploration.SUPERNOVA, 6),
        PHASE_START.then(_collapse, phase="end", when=lambda use: use.at),
        stages=1,
    ),
    anomaly(
        "star-charts",
        "Sternenkartographie",
        "Draw two event cards here, each from the asteroid, nebula or void deck.",
        lambda use: _CHARTS.offer(use, **events.details(use)),
        stages=1,
    ),
    anomaly(
        "derelict-cruiser",
        "Verlassener Kreuzer",
        "Gain the technology for main ships, Ships III. If you have it already, gain a cruiser here.",
        _salvage_the_cruiser,
        stages=2,
    ),
]
