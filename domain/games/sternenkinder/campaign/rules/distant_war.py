"""The Distant War as a cabinet action (SKC-105, SKB-159)."""

from collections.abc import Iterator

from starledger.domain.games.sternenkinder.campaign.core.actions import ORDERS, POLITICS, Action, choice
from starledger.domain.games.sternenkinder.campaign.core.asks import One, Some
from starledger.domain.games.sternenkinder.campaign.core.cards import CARDS, Card, Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy, Line
from starledger.domain.games.sternenkinder.campaign.core.goods import RESOURCES, C
from starledger.domain.games.sternenkinder.campaign.core.layout import Value
from starledger.domain.games.sternenkinder.campaign.rules import anomalies, events
from starledger.domain.games.sternenkinder.campaign.state import (
    accounts,
    decks,
    fights,
    holdings,
    planets,
    units,
    voyages,
)
from starledger.domain.games.sternenkinder.campaign.state.lineups import Fight, fights_in
from starledger.domain.games.sternenkinder.campaign.state.shares import GAIN_SHARES
from starledger.domain.games.sternenkinder.distant_war.wording import reward_text, scenario_text
from starledger.domain.games.sternenkinder.forces import Engagement
from starledger.domain.games.sternenkinder.scenarios import SCENARIOS, Scenario
from starledger.domain.games.sternenkinder.units.notation import Json

LEVELS, THEATRES = (1, 2, 3), ("ground", "space")
DECKS = {(theatre, level): decks.Deck(f"distant-war-{theatre}-{level}") for theatre in THEATRES for level in LEVELS}
# For each seat.
WON = Value[list[str]]("distant-wars-won", [])

_DRAWS = Line("distant-war-drawn", "{seat} draws the Distant War card {card}.")
_FORFEITS = Line("distant-war-forfeited", "{seat} sends nobody to {card}, and fails.")


def _deck_of(scenario: Scenario) -> decks.Deck:
    return DECKS[scenario.theatre, scenario.level]


def _draw(use: Use) -> None:
    if card := DECKS[use["theatre"], use["level"]].draw(use.g):
        _DRAWS(use.g, seat=use.seat, card=card)
        SEND.offer(use.of(card), card=card)


def _fit_to_send(use: Use) -> Iterator[tuple[str, str]]:
    theatre, engaged = SCENARIOS[use.card].theatre, voyages.engaged(use.g, use.seat)
    for system, unit in units.units_of(use.g, use.seat):
        if fights_in(theatre, unit) and unit["id"] not in engaged and (theatre == "space" or "aboard" not in unit):
            yield system, unit["id"]


def _send(use: Use) -> None:
    voyages.spend_movement(use.g, use["units"])
    fights.stage_fight(use, SCENARIOS[use.card].theatre, use["system"], own=use["units"], scenario=use.card)


def _shuffle_back(use: Use) -> None:
    _deck_of(SCENARIOS[use.card]).shuffle_back(use.g, use.card)


def _forfeit(use: Use) -> None:
    _FORFEITS(use.g, seat=use.seat, card=use.card)
    _shuffle_back(use)


def _give_anomaly(g: Galaxy, seat: int, system: str) -> None:
    """One from the black hole deck, which is studied at once."""
    deck = events.EVENT_DECKS[events.BLACK_HOLE]
    if card := next(filter(anomalies.is_anomaly, reversed(decks.cards_in(g, deck.pile))), None):
        deck.fetch(g, card)
        holdings.lay_card(g, system, card)
        for _ in range(CARDS[card].facts["stages"]):
            anomalies.add_stage(g, seat, system, card)


def pay_reward(use: Use, fight: Fight, engagement: Engagement, report: Json) -> int:
    """Returns the loot points in it."""
    g, seat, use = use.g, use.seat, use.of(fight.scenario)
    reward = SCENARIOS[fight.scenario].reward_for(engagement, report, g.get(WON[seat]))
    g.append(WON[seat], fight.scenario)
    accounts.gain(use, {good: reward.get(good, 0) for good in RESOURCES})
    if "victory_points" in reward:
        accounts.score(use, reward["victory_points"])
    if "resources" in reward:
        GAIN_SHARES.offer(use, count=reward["resources"])
    if "anomaly" in reward:
        _give_anomaly(g, seat, fight.system)
    for unit in report["units"][len(engagement.units) :]:
        if (unit["side"], unit["fate"]) == ("attacker", "survived") and planets.planets(g, seat):
            system = fight.system if planets.owner(g, fight.system) == seat else planets.home(g, seat)
            units.place_unit(g, seat, system, engagement.designs[unit["design"]].id)
    return reward.get("loot", 0)


DISTANT_WAR = Action(
    "distant-war",
    "Draw a Distant War card",
    _draw,
    [One("theatre", "On the ground or in space?", THEATRES), One("level", "Of which level?", LEVELS)],
    steps=POLITICS,
    provided=lambda use: DECKS[use["theatre"], use["level"]].can_draw(use.g),
    price=lambda use: {C: use["level"]},
    item="cabinet",
    takes="cabinet",
)
SEND = choice(
    "send-to-war",
    "Send units to {card}",
    _send,
    One("system", "From where?", lambda use: dict.fromkeys(system for system, _ in _fit_to_send(use))),
    Some(
        "units",
        "Which units? They do not move this round.",
        lambda use: (it for system, it in _fit_to_send(use) if system == use["system"]),
    ),
    steps=ORDERS,
    otherwise=_forfeit,
)

RULES = [DISTANT_WAR]
DEFINITIONS = [
    Card(
        scenario.id,
        scenario.german,
        "distant-war",
        f"{scenario_text(scenario)} Reward: {reward_text(scenario.reward)}.",
        fights.FOUGHT.then(_shuffle_back, won=False),
        name=scenario.name,
        decks=[_deck_of(scenario).name],
    )
    for scenario in SCENARIOS.values()
]
