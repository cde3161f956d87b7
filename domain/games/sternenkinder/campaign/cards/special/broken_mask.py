"""The Broken Mask, which commands the pirates, and its policies."""

from starledger.domain.games.sternenkinder.campaign.cards.special.clan_policies import (
    CALLS,
    CLANS,
    clan_policy,
    in_the_end_phase,
    is_clan_policy,
)
from starledger.domain.games.sternenkinder.campaign.cards.special.favour import (
    activation,
    company,
    favour_for_sale,
    for_favour,
    gain_favour,
)
from starledger.domain.games.sternenkinder.campaign.cards.special.kleptocracy import MASK, protected
from starledger.domain.games.sternenkinder.campaign.core import bills
from starledger.domain.games.sternenkinder.campaign.core.actions import ANSWERS, POLITICS, Action, choice
from starledger.domain.games.sternenkinder.campaign.core.asks import Many, One
from starledger.domain.games.sternenkinder.campaign.core.cards import CARDS, Use
from starledger.domain.games.sternenkinder.campaign.core.goods import F, M
from starledger.domain.games.sternenkinder.campaign.points import (
    BAN,
    CARD_GAINED,
    COST,
    GAINED,
    INSTITUTION_ACTED,
    LIMIT,
    STEP_RESOLVED,
    UNIT_PLACED,
    UNIT_UPKEEP,
)
from starledger.domain.games.sternenkinder.campaign.rules import events
from starledger.domain.games.sternenkinder.campaign.rules.government import ADOPT_POLICY, install_government
from starledger.domain.games.sternenkinder.campaign.state import accounts, networks, planets, relations, units
from starledger.domain.games.sternenkinder.campaign.state.holdings import holders, holds, take_card, where_lies
from starledger.domain.games.sternenkinder.campaign.state.lineups import TRUCE
from starledger.domain.games.sternenkinder.campaign.state.pirates import PIRATE_LORD, is_pirate


def _take_command(use: Use) -> None:
    for system in use.g.get(units.OCCUPIED):
        for unit in units.units_at(use.g, system):
            if is_pirate(unit["design"]) and unit["owner"] != use.seat:
                units.change_unit(use.g, unit["id"], owner=use.seat, passive=None, card=None)


def _take_their_cards(use: Use) -> None:
    for card in ("pirates", "pirate-lair", "rust-armada"):
        for system in where_lies(use.g, card):
            events.keep(Use(use.g, use.seat, card, system))


def _note_purchase(use: Use) -> None:
    if is_clan_policy(use["card"]) and use["card"] not in use.counter("bought", []):
        use.set_counter([*use.counter("bought", []), use["card"]], "bought")


def _take_protection_money(use: Use) -> None:
    accounts.take(use, use["other"], {M: use["amount"]})
    use.set_counter([*protected(use.g, use.seat), use["other"]], "protected")


_ACCEPT_PROTECTION = choice(
    "accept-protection-money",
    "Take {amount} money from {other} for your protection",
    _take_protection_money,
    steps=ANSWERS,
    when=lambda use: accounts.has(use.g, use["other"], {M: use["amount"]}),
)


def _offer_protection_money(use: Use) -> None:
    for lord in holders(use.g, MASK):
        _ACCEPT_PROTECTION.offer(use.by(lord), other=use.seat, amount=use["amount"])


_OFFER_PROTECTION = Action(
    "protection-money",
    "Offer the Broken Mask protection money",
    _offer_protection_money,
    [Many("amount", "How much money?", 1, lambda use: accounts.amount(use.g, use.seat, M))],
    steps=POLITICS,
    once="round",
    reach="others",
)
_ATTACKS = ("three-eyes-attack", "four-winds")


def _harms_a_payer(use: Use) -> bool:
    harms = use["item"] == "institution-action" or use["action"] in _ATTACKS
    return any(
        (harms and use.get("other") == payer) or use.get("task") in (f"raid-{payer}", f"blockade-{payer}")
        for payer in protected(use.g, use.seat)
    )


def _war_rests(use: Use) -> bool:
    """At war, battles need no order, so a ban would not be enough."""
    pair = {use["seat"], use["other"]}
    return any(pair == {use.seat, it} and relations.at_war(use.g, use.seat, it) for it in protected(use.g, use.seat))


_ANY_POLICY = ADOPT_POLICY.free(
    "clan-policy", "Adopt a clan's policy for free", provided=lambda use: is_clan_policy(use["policy"])
)
_KLEPTOCRACY_POLICY = ADOPT_POLICY.free(
    "kleptocracy-policy",
    "Adopt a policy of the Kleptocracy for free",
    provided=lambda use: is_clan_policy(use["policy"]) and CARDS[use["policy"]].facts["level"] == 1,
)


def _launch_hybris(use: Use) -> None:
    units.place_unit(use.g, use.seat, planets.home(use.g, use.seat), "hybris")
    take_card(use.g, use.seat, "hubris")
    _ANY_POLICY.offer(use)


def _hybris_is_to_come(use: Use) -> bool:
    return holds(use.g, use.seat, "kakistocracy") and not bills.times_used(use.g, use.seat, "launch-hybris", ever=True)


def _found_kakistocracy(use: Use) -> None:
    install_government(use.g, use.seat, "kakistocracy")
    take_card(use.g, use.seat, "pirate-state")
    _KLEPTOCRACY_POLICY.offer(use)


DEFINITIONS = [
    company(
        MASK,
        "Die zerbrochene Maske",
        "Gain 1 favour for each pirate unit placed, each of your illegal institution actions against a player, and "
        "each 10 money you pay in politics. 1 favour activates another clan. All pirate units are yours, without "
        "upkeep, and so is any pirate event drawn. +1 adviser slot. The clans' policies cost money and have no upkeep; "
        "one that you have had before is free. Players may offer you protection money: if you take it, you cannot "
        "attack them or aim institution actions at them up to and including the next politics step.",
        GAINED.then(_take_command, _take_their_cards),
        UNIT_PLACED.then(_take_command, gain_favour, reach="anyone", when=lambda use: is_pirate(use["design"])),
        UNIT_UPKEEP.at_most(0, when=lambda use: is_pirate(use["design"])),
        PIRATE_LORD.give(),
        INSTITUTION_ACTED.then(gain_favour, illegal=True, when=lambda use: use["other"] is not None),
        favour_for_sale("mask-favour", "the Broken Mask", M),
        activation(MASK, "activate-clan", "clan", *CLANS[1:]),
        LIMIT.add(1, what="advisers"),
        CARD_GAINED.then(_note_purchase, kind="policy"),
        COST.at_most(0, action="adopt-policy", when=lambda use: use["policy"] in use.counter("bought", [])),
        _OFFER_PROTECTION,
        BAN.give(when=_harms_a_payer),
        TRUCE.give(reach="anyone", when=_war_rests),
        STEP_RESOLVED.then(lambda use: use.set_counter([], "protected"), step=POLITICS),
        income=F,
        name="The Broken Mask",
    ),
    clan_policy(
        "call-of-the-red-queen",
        "Ruf der Königin in Rot",
        "You may take Three Eyes, the Mask edict and, into a free slot, the Clan member; as copies if others hold "
        "them. For 3 favour with the Mask, place a pirate corvette in a revealed system in the end phase.",
        CALLS,
        *in_the_end_phase(
            MASK,
            3,
            "summon-pirates",
            "place a pirate corvette",
            lambda use: units.place_unit(use.g, use.seat, use["system"], "pirate-corvette"),
            One("system", "Where?", lambda use: networks.charted(use.g)),
        ),
        of=MASK,
        price=7,
        followers=("three-eyes", "mask-edict", "clan-member"),
        name="Call of the Queen in Red",
    ),
    clan_policy(
        "hubris",
        "Die Hybris",
        "Once in the match, for 6 favour with the Mask, the Hybris appears at your home world. Then replace this "
        "policy with any other of your clans', for free.",
        for_favour(
            MASK,
            6,
            "launch-hybris",
            "gain the Hybris",
            _launch_hybris,
            when=lambda use: planets.planets(use.g, use.seat),
            once="match",
        ),
        of=MASK,
        price=10,
        level=2,
        needs=_hybris_is_to_come,
        name="The Hybris",
    ),
    clan_policy(
        "pirate-state",
        "Expansion des Piratenstaates",
        "With all four clans active, 3 favour with the Mask makes you the Kakistocracy. Then replace this policy with "
        "any other of the Kleptocracy, for free.",
        for_favour(
            MASK,
            3,
            "found-kakistocracy",
            "become the Kakistocracy",
            _found_kakistocracy,
            when=lambda use: all(holds(use.g, use.seat, clan) for clan in CLANS),
        ),
        of=MASK,
        price=10,
        needs=lambda use: not holds(use.g, use.seat, "kakistocracy"),
        name="Expansion of the pirate state",
    ),
]
