"""The Anarchy, which sets every player's laws and treaties aside."""

from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.goods import CAPACITIES
from starledger.domain.games.sternenkinder.campaign.points import (
    BANKRUPT,
    GAINED,
    INCOME,
    LIMIT,
    LOST,
    PHASE_START,
)
from starledger.domain.games.sternenkinder.campaign.rules.elimination import eliminate
from starledger.domain.games.sternenkinder.campaign.rules.government import government
from starledger.domain.games.sternenkinder.campaign.state import planets
from starledger.domain.games.sternenkinder.campaign.state.laws import set_anarchy


def _decay(use: Use) -> int:
    decay: int = use.counter()
    return -decay


DEFINITIONS = [
    government(
        "anarchy",
        "Anarchie",
        "No actions and no trade. State size 6. X rises by 1 at the start of each politics phase. Every player has X "
        "less state size, ground capacity and space capacity; at state size 0 they have no income but still pay "
        "upkeep. Whoever goes bankrupt is out. All laws and treaties are suspended, no law can come into force, and "
        "all players outside a common federation are at war. This lasts until you are out. Your companies stay.",
        GAINED.then(lambda use: set_anarchy(use.g, True)),
        LOST.then(lambda use: set_anarchy(use.g, False)),
        PHASE_START.then(Use.raise_counter, phase="politics"),
        LIMIT.add(_decay, what="state-size", reach="anyone"),
        INCOME.add(_decay, least=0, resource=CAPACITIES, reach="anyone"),
        INCOME.at_most(0, reach="anyone", when=lambda use: not planets.state_size(use.g, use["seat"])),
        BANKRUPT.then(lambda use: eliminate(use.g, use["seat"]), reach="anyone"),
        level=2,
        actions={},
        state_size=6,
        partner="lobbyocracy",
        special=True,
    )
]
