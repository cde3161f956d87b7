"""Scenes for the tests of governments."""

from starledger.domain.games.sternenkinder.campaign.rules import research
from starledger.domain.games.sternenkinder.campaign.rules.federations import join_federation
from starledger.domain.games.sternenkinder.campaign.rules.government import install_government
from starledger.domain.games.sternenkinder.campaign.state import ledger
from starledger.domain.games.sternenkinder.campaign.state.lineups import Fight, line_up
from tests.campaign.politics import council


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
