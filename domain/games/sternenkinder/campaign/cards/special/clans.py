"""The Last Witnesses, the Sleeping Swan and the Syndicate, with their policies."""

from collections.abc import Iterator

from starledger.domain.games.sternenkinder.campaign.cards.black_market_battle import HATRED_IN_BATTLE
from starledger.domain.games.sternenkinder.campaign.cards.special.clan_policies import (
    CALLS,
    clan_policy,
    in_the_end_phase,
)
from starledger.domain.games.sternenkinder.campaign.cards.special.favour import (
    company,
    favour_for_sale,
    for_favour,
    gain_favour,
)
from starledger.domain.games.sternenkinder.campaign.core.asks import One
from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.goods import C, F, M, R
from starledger.domain.games.sternenkinder.campaign.points import EXTRA_PARTS, INCOME, INCOME_PAID, LIMIT, STOLE
from starledger.domain.games.sternenkinder.campaign.rules import paths, research, shipyards
from starledger.domain.games.sternenkinder.campaign.rules.agents import AGENT_STOLE
from starledger.domain.games.sternenkinder.campaign.rules.exploration import shift
from starledger.domain.games.sternenkinder.campaign.rules.income import LAST_INCOME
from starledger.domain.games.sternenkinder.campaign.state import accounts, networks, units
from starledger.domain.games.sternenkinder.campaign.state.accounts import gains
from starledger.domain.games.sternenkinder.campaign.state.passing import note_for_round, noted

WITNESSES, SWAN, SYNDICATE = "last-witnesses", "sleeping-swan", "syndicate"


def _networks(use: Use) -> list[str]:
    return list(use.g.get(networks.NETWORKS[use.seat]))


def _network_sites(use: Use) -> Iterator[str]:
    return (system for system in networks.charted(use.g) if networks.network_can_rise(use.g, use.seat, system))


def _ships_at_networks(use: Use) -> Iterator[str]:
    ships = (unit for system in _networks(use) for unit in units.fleet(use.g, system, use.seat))
    return (ship["id"] for ship in ships if "aboard" not in ship)


def _origin(use: Use) -> str:
    found = units.find(use.g, use["unit"])
    assert found
    return found[0]


def _first_theft(use: Use) -> None:
    if use["goods"].get(M) and use["other"] not in noted(use, "robbed", []):
        note_for_round(use, "robbed", [*noted(use, "robbed", []), use["other"]])
        gain_favour(use)


DEFINITIONS = [
    company(
        WITNESSES,
        "Die letzten Zeugen",
        "Gain 1 favour for each level of network you build.",
        networks.NETWORK_RAISED.then(lambda use: gain_favour(use, use["by"])),
        income=R,
        name="The Last Witnesses",
    ),
    clan_policy(
        "call-of-the-last-grace",
        "Ruf der letzten Grazie",
        "You may take the Infiltration squad, the Witnesses' cooperation and, into a free slot, the Mouth of the "
        "Witnesses; as copies if others hold them. For 3 favour with the Witnesses, build one level of network in a "
        "revealed system in the end phase.",
        CALLS,
        *in_the_end_phase(
            WITNESSES,
            3,
            "spread-network",
            "build a level of network",
            lambda use: networks.change_network(use.g, use.seat, use["system"], 1),
            One("system", "Where?", _network_sites),
        ),
        of=WITNESSES,
        price=7,
        followers=("infiltration-squad", "witness-cooperation", "witness-mouth"),
        name="Call of the Last Grace",
    ),
    clan_policy(
        "faceless",
        "Gesichtslose",
        "Your networks cloak your ships there, count as your trade routes for movement, and can receive your new "
        "ships. They can rise 2 levels higher, up to 6. For 1 favour with the Witnesses, move a ship from one of them "
        "to another.",
        EXTRA_PARTS.give(["cloak"], when=lambda use: use["system"] in _networks(use) and units.is_ship(use["unit"])),
        paths.MORE_ROUTES.give(_networks),
        shipyards.SHIPYARDS.give(_networks),
        LIMIT.add(2, what="network"),
        LIMIT.at_most(6, what="network"),
        for_favour(
            WITNESSES,
            1,
            "network-jump",
            "move a ship between your networks",
            lambda use: shift(use.g, use.seat, [use["unit"]], _origin(use), use["system"]),
            One("unit", "Which ship?", _ships_at_networks),
            One("system", "Where to?", lambda use: (system for system in _networks(use) if system != _origin(use))),
        ),
        of=WITNESSES,
        price=10,
        level=2,
    ),
    company(
        SWAN,
        "Der schlafende Schwan",
        "Gain 1 favour for every 8 culture in your income, and for each 10 culture you pay in politics.",
        INCOME_PAID.then(lambda use: gain_favour(use, use.g.get(LAST_INCOME[use.seat])[C] // 8)),
        favour_for_sale("swan-favour", "the Sleeping Swan", C),
        income=C,
        name="The Sleeping Swan",
    ),
    clan_policy(
        "call-of-the-twin-queens",
        "Ruf der Zwillingköniginnen",
        "You may take Four Winds, the Grim carnival and, into a free slot, the Countess of the Swan; as copies if "
        "others hold them. For 1 favour with the Swan, gain 5 culture in the end phase.",
        CALLS,
        *in_the_end_phase(SWAN, 1, "swan-gift", "gain 5 culture", gains(culture=5)),
        of=SWAN,
        price=7,
        followers=("four-winds", "grim-carnival", "swan-countess"),
        name="Call of the Twin Queens",
    ),
    clan_policy(
        "opulence",
        "Opulenz",
        "+1 money, food and research for every 3 culture that you have before income. For 3 favour with the Swan, gain "
        "a technology that you could research.",
        INCOME.add(lambda use: max(0, accounts.amount(use.g, use.seat, C)) // 3, resource=(M, F, R)),
        for_favour(
            SWAN,
            3,
            "swan-technology",
            "gain a technology",
            lambda use: research.grant_technology(use.g, use.seat, use["technology"]),
            One("technology", "Which one?", lambda use: research.researchable(use.g, use.seat)),
        ),
        of=SWAN,
        price=10,
        level=2,
    ),
    company(
        SYNDICATE,
        "Das Fasssthulla-Syndikat",
        "Gain 1 favour when your agent steals money, once a round for each player robbed.",
        AGENT_STOLE.then(_first_theft),
        income=M,
        name="The Fasssthulla Syndicate",
    ),
    clan_policy(
        "call-of-the-emir",
        "Ruf des Emirs",
        "You may take Layer D, Syndicate support and, into a free slot, the Tor contact; as copies if others hold "
        "them. For 1 favour with the Syndicate, gain 5 money in the end phase.",
        CALLS,
        *in_the_end_phase(SYNDICATE, 1, "emir-gift", "gain 5 money", gains(money=5)),
        of=SYNDICATE,
        price=7,
        followers=("layer-d", "syndicate-support", "tor-contact"),
        name="Call of the Emir",
    ),
    clan_policy(
        "the-hatred",
        "Der Hass",
        "Your ships with an agent have Boarding 3, and one in the system destroys a ground unit of your choice at the "
        "start of a ground battle. For 3 favour with the Syndicate, the bank doubles all that you steal for the rest "
        "of the round.",
        *HATRED_IN_BATTLE,
        for_favour(
            SYNDICATE,
            3,
            "double-thefts",
            "double this round's thefts",
            lambda use: note_for_round(use, "doubled", True),
            when=lambda use: not noted(use, "doubled"),
        ),
        STOLE.then(lambda use: accounts.gain(use, use["goods"]), when=lambda use: noted(use, "doubled")),
        of=SYNDICATE,
        price=10,
        level=2,
        name="The Hatred",
    ),
]
