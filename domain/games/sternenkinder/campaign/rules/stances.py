"""Who commands a player's battles, and when the doctrine retreats (SKB-153, SKB-154)."""

from starledger.domain.games.sternenkinder.campaign.core.actions import Action
from starledger.domain.games.sternenkinder.campaign.core.asks import Many, One
from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.state.engagements import STANCE
from starledger.domain.games.sternenkinder.campaign.state.lineups import BATTLE_SETUP
from starledger.domain.games.sternenkinder.campaign.wording.terms import TERMS
from starledger.domain.games.sternenkinder.units.ships import BUILDING, COLONY_LEVEL, HOME_WORLD

_COMMANDS = {"doctrine": "on doctrine", "hand": "by hand", "consulted": "by hand, also in the enemy's turn"}

TERMS["command"] = lambda command, names: _COMMANDS[command]
TERMS["threshold"] = lambda share, names: f"retreat at {share}% of the hull" if share else "fight to the end"

SET_STANCE = Action(
    "stance",
    "Set how you fight from now on",
    lambda use: use.g.set(STANCE[use.seat], {"command": use["command"], "threshold": use["threshold"]}),
    [
        One("command", "Who commands? On doctrine, a battle asks you nothing.", tuple(_COMMANDS)),
        Many("threshold", "At what percentage of its starting hull does the doctrine retreat? 0 is never.", 0, 100),
    ],
    once="round",
)


def _has_no_military_target(use: Use) -> bool:
    return all(member.design.id in (BUILDING.id, COLONY_LEVEL.id, HOME_WORLD.id) for member in use["enemy"].members)


RULES = [
    SET_STANCE,
    # The doctrine would not fire at all (SKB-140).
    BATTLE_SETUP.then(
        lambda use: use["side"].by_hand.append(use.seat),
        kind="bombardment",
        attacker=True,
        when=_has_no_military_target,
    ),
]
