"""The black-market cards that tame dangerous systems, and those that reach every player."""

from starledger.domain.games.sternenkinder.campaign.core.actions import POLITICS, Action
from starledger.domain.games.sternenkinder.campaign.core.asks import Many
from starledger.domain.games.sternenkinder.campaign.core.cards import Card, Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import NEUTRAL, Line
from starledger.domain.games.sternenkinder.campaign.core.goods import M
from starledger.domain.games.sternenkinder.campaign.points import AMOK_PROOF, PHASE_START, WAR_UPKEEP
from starledger.domain.games.sternenkinder.campaign.rules import events
from starledger.domain.games.sternenkinder.campaign.rules.black_market import black_market_card, lose_black_market
from starledger.domain.games.sternenkinder.campaign.state import accounts, fights, planets, relations, systems
from starledger.domain.games.sternenkinder.campaign.state.holdings import enact, repeal

GAMES = "celestial-games"

_COMPETES = Line("competes", "{seat} rolls {roll} in the Celestial Games, and adds {amount}.")


def _run_amok(use: Use) -> None:
    g = use.g
    lose_black_market(g, use.seat, use.card, for_good=True)
    for seat in (it for it in g.players if not AMOK_PROOF.holds(g, it)):
        if colonies := [system for system in planets.colonies(g, seat) if systems.tile(g, system) != systems.HOME]:
            fights.stage_fight(use.by(seat), "ground", g.at_random(colonies), enemies={"war-drones": 1}, defending=True)


def _games_held(use: Use) -> Use:
    """The mark is on the card, whoever holds it."""
    return use.by(NEUTRAL)


def _call_the_games(use: Use) -> None:
    _games_held(use).set_counter(1)
    enact(use.g, GAMES)


def _hold_the_games(use: Use) -> None:
    g, results = use.g, {}
    for seat in g.players:
        roll, invested = g.roll(), use.by(seat).counter()
        _COMPETES(g, seat=seat, roll=roll, amount=invested)
        results[seat] = roll + invested
    best = [seat for seat, result in results.items() if result == max(results.values())]
    if len(best) == 1:
        accounts.score(use.by(best[0]), deed="games-bribery")
    repeal(g, GAMES)


DEFINITIONS = [
    black_market_card(
        "abductor",
        "Abduktor",
        "Your units take 1 projectile damage and 1 energy damage less from storms.",
        events.EVENT_DAMAGE.add(-1, kind=("projectile", "energy"), deck=events.STORM),
    ),
    black_market_card(
        "gravimetric-navigation",
        "Gravimetrische Navigation",
        "At a black hole, draw one more event card and choose which of them happens.",
        events.EVENTS_DRAWN.add(1, deck=events.BLACK_HOLE),
    ),
    black_market_card(
        "amok-code",
        "Amok-Kode",
        "Once, in the economy phase: in that round's battles, 1 unit of war drones attacks a random colony of each "
        "player, you included. A colony that loses is destroyed. This card then leaves the game.",
        Action("amok-code", "Release the amok code", _run_amok, late=True),
        fights.FOUGHT.then(lambda use: planets.destroy_colony(use.g, use["system"]), lost=True),
    ),
    black_market_card(
        "games-bribery",
        "Bestechung für Himmlische Spiele",
        "Once in the match, in politics, call the Celestial Games. In that round no player may attack another and wars "
        "cost no upkeep. Each player secretly invests any money with their orders. In the end phase each rolls a die "
        "and adds their investment; a sole highest result scores 1 victory point.",
        Action(
            "call-games",
            "Call the Celestial Games",
            _call_the_games,
            steps=POLITICS,
            when=lambda use: not _games_held(use).counter(),
        ),
        name="Bribes for the Celestial Games",
    ),
    Card(
        GAMES,
        "Himmlische Spiele",
        "marker",
        "In this round no player may attack another and wars cost no upkeep. In the end phase each player rolls a die "
        "and adds the money they invested; a sole highest result scores 1 victory point.",
        relations.TRUCE.give(),
        WAR_UPKEEP.at_most(0),
        Action(
            "invest-in-games",
            "Invest in the Celestial Games",
            lambda use: use.set_counter(use["money"]),
            [Many("money", "How much money?", 1, lambda use: accounts.amount(use.g, use.seat, M))],
            price=lambda use: {M: use["money"]},
            once="round",
        ),
        PHASE_START.then(_hold_the_games, phase="end"),
        name="The truce of the Celestial Games",
    ),
]
