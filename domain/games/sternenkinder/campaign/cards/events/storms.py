"""The storm deck."""

from starledger.domain.games.sternenkinder.campaign.cards.events.quests import has_storm_eye
from starledger.domain.games.sternenkinder.campaign.core.actions import ENCOUNTERS, Action, choice
from starledger.domain.games.sternenkinder.campaign.core.asks import One
from starledger.domain.games.sternenkinder.campaign.core.cards import CARDS, Card, Effect, Use, cards_of_kind
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Line
from starledger.domain.games.sternenkinder.campaign.points import BATTLE_ENDED
from starledger.domain.games.sternenkinder.campaign.rules import events
from starledger.domain.games.sternenkinder.campaign.rules.anomalies import anomaly
from starledger.domain.games.sternenkinder.campaign.rules.events import STORM, event
from starledger.domain.games.sternenkinder.campaign.state import accounts, holdings, tactics
from starledger.domain.games.sternenkinder.campaign.wording.terms import TERMS
from starledger.domain.kernel import listed

EYE, MASTERY, ENERGY = "eye-of-the-storm", "storm-mastery", "living-energy"

_CALM = Line("storm-calm", "Nothing happens to the ships of {seat}.")

TERMS["whose"] = lambda whose, names: "for your own ships" if whose == "own" else "for the others' ships"


def _storm(id: str, german: str, **damage: int) -> Card:
    def strike(use: Use) -> None:
        events.event_damage(use, use["units"], **damage)
        events.discard(use)

    text = f"Each ship of the group takes {listed(f'{amount} {kind}' for kind, amount in damage.items())} damage."
    return event(id, german, STORM, text, strike, damage=damage)


def _enter_the_eye(use: Use) -> None:
    """The card leaves the game by staying out of its deck."""
    if has_storm_eye(use.g, use.seat):
        accounts.score(use)
        holdings.give_card(use.g, use.seat, MASTERY)
    else:
        _CALM(use.g, seat=use.seat)
        events.discard(use)


def _nameable(use: Use) -> list[str]:
    return [card.id for card in cards_of_kind("event") if STORM in card.facts["decks"] and card.id != EYE]


def _named(use: Use) -> str:
    card: str = use.counter("own" if use["seat"] == use.seat else "others", "")
    return card


def _ward_off(use: Use) -> None:
    events.spend(use.g, use.seat, ENERGY)
    events.put_away(use.g, use["storm"])
    _CALM(use.g, seat=use["other"])


_WARD = choice(
    "ward-off-storm",
    "Spend Living energy to spare {other} the {storm} at {system}",
    _ward_off,
    steps=ENCOUNTERS,
    when=lambda use: holdings.holds(use.g, use.seat, ENERGY),
    otherwise=lambda use: events.happen(use.g, use["other"], use["storm"], events.details(use)),
)


def _hold_up(holder: Use) -> Effect:
    return lambda drawn: _WARD.offer(holder, other=drawn.seat, storm=drawn.card, **events.details(drawn))


def _lend_energy(use: Use) -> None:
    for side in (use["side"], use["enemy"]):
        if use["other"] in side.seats:
            side.cards["living_energy"] = True
            side.questions.setdefault(use["other"], []).append("living_energy")


def _was_played(use: Use) -> bool:
    return holdings.holds(use.g, use.seat, ENERGY) and "living_energy" in use.get("played", ())


DEFINITIONS = [
    _storm("weak-particle-storm", "Schwacher Partikelsturm", projectile=1),
    _storm("strong-particle-storm", "Starker Partikelsturm", projectile=3),
    _storm("weak-ion-storm", "Schwacher Ionensturm", energy=1),
    _storm("strong-ion-storm", "Starker Ionensturm", energy=3),
    _storm("storm-vortex", "Sturmwirbel", projectile=1, energy=1),
    event(
        EYE,
        "Auge des Sturms",
        STORM,
        "If you hold the storm eye (Treasure map), this card leaves the game, you score 1 victory point, and from now "
        "on you name the event that any player's ships meet in a storm. Otherwise nothing happens.",
        _enter_the_eye,
    ),
    Card(
        MASTERY,
        "Auge des Sturms",
        "reward",
        "Name one storm card for your own ships and one for the others'. They meet it while it is in the deck.",
        Action(
            "name-storm",
            "Name a storm",
            lambda use: use.set_counter(use["card"], use["whose"]),
            [One("whose", "For whom?", ("own", "others")), One("card", "Which storm?", _nameable)],
            once="round",
            per="whose",
        ),
        events.NEXT_EVENT.give(_named, reach="anyone", deck=STORM, when=lambda use: _named(use) in CARDS),
    ),
    anomaly(
        ENERGY,
        "Lebende Energie",
        "Keep this card. Spend it, for any player, to ignore a storm event or to refill the shields of a ship that has "
        "just been attacked.",
        lambda use: None,
        events.EVENT_HELD_UP.give(_hold_up, reach="anyone", deck=STORM, when=lambda use: not use.at),
        tactics.tactic(
            "living-energy",
            "Have Living energy ready to refill a ship's shields",
            _lend_energy,
            One("other", "For whom?", lambda use: tactics.chosen_fight(use).players),
            theatre="space",
            fits=lambda use, fight: fight.players,
        ),
        BATTLE_ENDED.then(lambda use: events.spend(use.g, use.seat, ENERGY), reach="anyone", when=_was_played),
        stages=1,
        deck=STORM,
    ),
]
