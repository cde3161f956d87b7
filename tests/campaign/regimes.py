"""Scenes for the tests of governments."""

import pytest

from starledger.domain.games.sternenkinder.campaign.core import bills
from starledger.domain.games.sternenkinder.campaign.core.cards import CARDS, Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import NEUTRAL
from starledger.domain.games.sternenkinder.campaign.core.goods import M, F, R, C, GCAP, SCAP, RESOURCES
from starledger.domain.games.sternenkinder.campaign.points import BATTLE_ENDED, CONQUERED, ANOMALY_STUDIED, VOTED
from starledger.domain.games.sternenkinder.campaign.state import accounts, designs, laws, ledger, operatives, planets, relations, routes, systems, units, networks, holdings
from starledger.domain.games.sternenkinder.campaign.state.holdings import holds, take_card, held
from starledger.domain.games.sternenkinder.campaign.state.lineups import Fight, line_up
from starledger.domain.games.sternenkinder.campaign.rules import research, wonders, shipyards
from starledger.domain.games.sternenkinder.campaign.rules.goals import completed_goals
from starledger.domain.games.sternenkinder.campaign.rules.government import government_of, install_government, policies
from starledger.domain.games.sternenkinder.campaign.rules.federations import join_federation, leave_federation
from starledger.domain.games.sternenkinder.campaign.rules.laws import activate_law
from starledger.domain.games.sternenkinder.campaign.rules.treaties import make_treaty
from starledger.domain.games.sternenkinder.campaign.rules.trade import trade_rate
from starledger.domain.games.sternenkinder.campaign.rules.war import begin_war, end_war
from starledger.domain.games.sternenkinder.campaign.rules.voting import votes
from starledger.domain.games.sternenkinder.campaign.rules.exploration import reveal
from tests.campaign.scene import Scene
from tests.campaign.politics import council, end_round, deal_law
from tests.campaign.voyage import move

def ruled_by(government, *cards, seats=2, each=20):
    """As `council`, with that government and those cards for seat 0."""
    scene = council(seats, each)
    install_government(scene.g, 0, government)
    return scene.give(0, *cards)

def federated(*cards, seats=4, size=2, each=20):
    scene = ruled_by("federation", *cards, seats=seats, each=each)
    for other in range(1, size):
        join_federation(scene.g, 0, other)
    return scene

def income(scene, good, seat=0):
    return ledger.income(scene.g, seat)[good]

def upkeep(scene, good, seat=0):
    return ledger.upkeep(scene.g, seat)[good]

def learn(scene, seat, *technologies):
    for technology in technologies:
        research.grant_technology(scene.g, seat, technology)
    return scene

def militia(scene, system, attacker, defender):
    """The designs on each side of an invasion without troops."""
    sides = line_up(scene.g, Fight(system, "ground", "ground", [[attacker], [defender]], planet=1))
    return [[member.id for member in side.members] for side in sides]
