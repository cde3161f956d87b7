"""The Kosmoral and the pupil of Sanktis (SKB-130, SKB-131)."""

from starledger.domain.games.sternenkinder.campaign.cards.advisers.common import ability, adviser, priced
from starledger.domain.games.sternenkinder.campaign.core.cards import Part, Use
from starledger.domain.games.sternenkinder.campaign.core.goods import M
from starledger.domain.games.sternenkinder.campaign.points import EXTRA_PARTS
from starledger.domain.games.sternenkinder.campaign.rules.shipyards import HULL_PER_CAPACITY
from starledger.domain.games.sternenkinder.campaign.state.designs import GS, HS, KS, MK, US, size_class
from starledger.domain.games.sternenkinder.campaign.state.lineups import BATTLE_SETUP
from starledger.domain.games.sternenkinder.campaign.state.outfitting import EXTRA_SLOTS

_LIGHT, _HEAVY = (KS, US), (HS, GS, MK)


def _in_battle(card: str) -> Part:
    return BATTLE_SETUP.then(lambda use: use["side"].cards.update({card: True}))


def _is_escort(use: Use) -> bool:
    return size_class(use["design"]) in _LIGHT and use["hull"] not in ("fighter", "bomber")


DEFINITIONS = [
    *adviser(
        "kosmoral",
        "Kosmoral",
        "Kosmoral",
        "Each space capacity builds up to 2 hull points.",
        HULL_PER_CAPACITY.set(2),
        prices=priced(M, 10, 5, 10),
        levels=[
            ability(
                "first strike",
                "At equal initiative your units act first, and the enemies that they destroy lose their turn.",
                _in_battle("kosmoral_first"),
            ),
            ability(
                "second salvo",
                "In each battle, one of your units of initiative 0 has a second attack action.",
                _in_battle("kosmoral_second_attack"),
            ),
            ability(
                "opening fire",
                "Your units are +1 to hit in the first two rounds of a battle, on the ground too.",
                _in_battle("kosmoral_aim"),
            ),
            ability(
                "heavy armament",
                "Your blueprints from cruisers up have their largest weapon slot once more.",
                EXTRA_SLOTS.give("weapon", size=_HEAVY),
            ),
        ],
    ),
    *adviser(
        "sanktis-pupil",
        "Pupil of Sanktis",
        "Schülerin der Sanktis",
        "Once a round, a unit of yours that an attack would destroy is left with 1 hull.",
        _in_battle("sanktis"),
        prices=priced(M, 3, 9, 13),
        levels=[
            ability(
                "field repairs",
                "Your ships up to frigates, except fighters and bombers, also count as having a logistics centre.",
                EXTRA_PARTS.give(("logistics-centre",), when=_is_escort),
            ),
            ability(
                "staff officers",
                "Your ships from cruisers up also count as having headquarters and a rotation drive.",
                EXTRA_PARTS.give(("headquarters", "rotation-drive"), when=lambda use: size_class(use["design"]) >= HS),
            ),
            ability(
                "roomy escorts",
                "Your blueprints up to frigates have one more equipment slot.",
                EXTRA_SLOTS.give("equipment", size=_LIGHT),
            ),
            ability(
                "heavy protection",
                "Your blueprints from cruisers up have their largest shield or armour slot once more.",
                EXTRA_SLOTS.give("protection", size=_HEAVY),
            ),
        ],
    ),
]
