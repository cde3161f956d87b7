"""The Mouth of the Witnesses, the envoy of Heaven and the Voice of Okima."""

from starledger.domain.games.sternenkinder.campaign.cards.advisers.common import ability, adviser, priced
from starledger.domain.games.sternenkinder.campaign.core import bills
from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.goods import C
from starledger.domain.games.sternenkinder.campaign.points import COST, INCOME, INSTITUTION_ACTED, PHASE_START, VOTES
from starledger.domain.games.sternenkinder.campaign.rules import wonders
from starledger.domain.games.sternenkinder.campaign.rules.advisers import TOP_LEVEL, adviser_level, in_slots
from starledger.domain.games.sternenkinder.campaign.rules.building import embassies
from starledger.domain.games.sternenkinder.campaign.rules.government import policies
from starledger.domain.games.sternenkinder.campaign.rules.institution_procedure import ITEM
from starledger.domain.games.sternenkinder.campaign.rules.research import fields_led
from starledger.domain.games.sternenkinder.campaign.rules.voting import MAJORITY, VOTE_PRICE, votes
from starledger.domain.games.sternenkinder.campaign.state import accounts, designs, planets, relations, systems, units
from starledger.domain.games.sternenkinder.campaign.state.holdings import give_card, held
from starledger.domain.games.sternenkinder.campaign.state.laws import active_laws
from starledger.domain.games.sternenkinder.campaign.state.operatives import (
    ACTING_LEVEL,
    FOLLOW_UP,
    SURCHARGE,
    acts_this_round,
)

ENVOY = "heaven-envoy"


def _whisper(use: Use) -> None:
    if not bills.times_used(use.g, use.seat, use.card):
        bills.mark_used(use.g, use.seat, use.card)
        accounts.gain(use, {C: 3})


def _own_votes(use: Use) -> int:
    return (1, 2, 4)[adviser_level(use.g, use.seat, ENVOY)]


def _concord(use: Use) -> bool:
    g = use.g
    return len(set(active_laws(g))) >= len(g.seats) and not any(relations.at_war(g, seat) for seat in g.players)


def _first_in_a_field(use: Use) -> bool:
    return bool(fields_led(use.g, use.seat))


def _statecraft(use: Use) -> bool:
    g, seat = use.g, use.seat
    return (
        len(policies(g, seat)) >= 4
        and any(adviser_level(g, seat, it) == TOP_LEVEL for it in in_slots(g, seat))
        and sum(planets.level(g, system) for system in planets.planets(g, seat)) >= 8
    )


def _has_megastructure(use: Use) -> bool:
    g, seat = use.g, use.seat
    return any(designs.size_class(unit["design"]) == designs.MK for _, unit in units.units_of(g, seat)) or any(
        wonders.is_complete(g, it) and wonders.site(g, it) in systems.with_tile(g, it) for it in held(g, seat, "wonder")
    )


def _hold_trials(use: Use) -> None:
    use.set_counter(min(2, use.counter() + 1) if _has_megastructure(use) else 0)
    trials = ((_concord, _first_in_a_field), (_statecraft, lambda use: use.counter() == 2))
    for level, pair in enumerate(trials, 1):
        for side, passed in zip("ab", pair, strict=True):
            if adviser_level(use.g, use.seat, use.card) == level - 1 and passed(use):
                give_card(use.g, use.seat, f"{use.card}-{level}{side}")


DEFINITIONS = [
    *adviser(
        "witness-mouth",
        "Mouth of the Witnesses",
        "Mund der Zeugen",
        "Once a round, gain 3 culture after an institution action.",
        INSTITUTION_ACTED.then(_whisper),
        prices=priced(C, 5, 8, 12),
        levels=[
            ability("favours", "Institution actions cost 1 culture less.", COST.add(-1, item=ITEM, resource=C)),
            ability(
                "unseen",
                "Police and watches add nothing to your first institution action of a round.",
                SURCHARGE.at_most(0, when=lambda use: not acts_this_round(use.g, use.seat)),
            ),
            ability(
                "double blow",
                "After an illegal institution action, the ship may pay for a second that takes no political action, "
                "but not to build or uncover a network.",
                FOLLOW_UP.give(when=lambda use: use["act"] not in ("build-network", "uncover-network")),
            ),
            ability(
                "ears everywhere",
                "Your institution actions count your network there as one level higher, even if you have none.",
                ACTING_LEVEL.add(1),
            ),
        ],
    ),
    *adviser(
        ENVOY,
        "Envoy of Heaven",
        "Gesandte des Himmels",
        "She counts as 1 vote, as 2 at level I and as 4 at level II.",
        VOTES.add(_own_votes),
        prices=priced(C, 10, 5, 10),
        levels=[
            ability(
                "renown",
                "Each of your votes, except bought ones, yields 1 culture.",
                INCOME.add(lambda use: votes(use.g, use.seat), resource=C),
            ),
            ability("persuasion", "Each extra vote costs 1 culture less.", VOTE_PRICE.add(-1)),
            ability(
                "legation",
                "Her votes are doubled, and each of your embassies gives 1 more.",
                VOTES.add(lambda use: _own_votes(use) + len(embassies(use.g, use.seat))),
            ),
            ability(
                "mandate",
                "A simple majority elects you sovereign, or two thirds if you are in a federation.",
                MAJORITY.at_most(lambda use: 8 if use["federated"] else 6),
            ),
        ],
    ),
    *adviser(
        "okima-voice",
        "Voice of Okima",
        "Stimme der Okima",
        "She takes no slot, and cannot be copied or discarded. She gains her levels only by trials, which are checked "
        "in the end phase.",
        PHASE_START.then(_hold_trials, phase="end", rank=30),
        prices=[{}, {}, {}],
        points=(2, 3),
        permanent=True,
        levels=[
            ability("trial of concord", "As many laws are active as there are players, and nobody is at war."),
            ability(
                "trial of knowledge", "You have completed a field of research that nobody had in an earlier round."
            ),
            ability("trial of rule", "You have 4 policies, an adviser at level II and 8 levels of planets."),
            ability(
                "trial of greatness", "You hold a Titan-class ship or a completed wonder in two end phases running."
            ),
        ],
    ),
]
