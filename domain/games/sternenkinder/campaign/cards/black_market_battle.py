"""The black-market cards that act in battle (SKB-133). Most are declared for one battle, before the first is fought."""

from starledger.domain.games.sternenkinder.campaign.cards.events.quests import has_storm_eye
from starledger.domain.games.sternenkinder.campaign.cards.events.storms import MASTERY
from starledger.domain.games.sternenkinder.campaign.core.asks import One, Some
from starledger.domain.games.sternenkinder.campaign.core.cards import Effect, Use
from starledger.domain.games.sternenkinder.campaign.rules.black_market import black_market_card
from starledger.domain.games.sternenkinder.campaign.state import networks, systems, units
from starledger.domain.games.sternenkinder.campaign.state.heaven import raise_heaven
from starledger.domain.games.sternenkinder.campaign.state.holdings import holds
from starledger.domain.games.sternenkinder.campaign.state.lineups import BATTLE_SETUP, LINED_UP, Fight, Side
from starledger.domain.games.sternenkinder.campaign.state.operatives import AGENT, is_present
from starledger.domain.games.sternenkinder.campaign.state.tactics import (
    chosen_fight,
    named_member,
    tactic,
    targets,
)

_RESONATORS = ("anomalous-patterns",)


def _anywhere(use: Use, fight: Fight) -> bool:
    return True


def _has_ears(use: Use, fight: Fight) -> bool:
    return bool(networks.network_level(use.g, use.seat, fight.system)) or is_present(
        use.g, use.seat, AGENT, fight.system
    )


def _is_witnessed(use: Use, fight: Fight) -> bool:
    near = (fight.system, *systems.NEIGHBOURS[fight.system])
    own = fight.kind == "space" and use.seat in fight.players
    return own and any(networks.network_level(use.g, use.seat, system) for system in near)


def _holds_any(use: Use, side: Side, cards: tuple[str, ...]) -> bool:
    return any(holds(use.g, seat, card) for seat in side.seats for card in cards)


def _repel(use: Use) -> None:
    """The doctrine never uses Repulsion (SKB-152)."""
    use["side"].by_hand.append(use.seat)
    for member in use["side"].of(use.seat):
        if member.is_ship:
            member.refit(keywords={"repulsion": True})


def _ask_about(use: Use, question: str) -> None:
    use["side"].questions.setdefault(use.seat, []).append(question)


def _stand_ready(use: Use) -> None:
    use["side"].cards["xolotwa"] = True
    _ask_about(use, "xolotwa")


def _aim(card: str) -> Effect:
    def aim(use: Use) -> None:
        if victim := named_member(use, use["unit"]):
            use["side"].cards[card] = victim

    return aim


def _rig(use: Use) -> None:
    if ship := named_member(use, use["unit"]):
        ship.marks["explosive_hull"] = True
        _ask_about(use, "explode")


def _loose_the_storm(use: Use) -> None:
    use["side"].cards["storm_prison"] = True
    for side in (use["side"], use["enemy"]):
        side.cards["storm_eye"] = any(has_storm_eye(use.g, it) or holds(use.g, it, MASTERY) for it in side.seats)


def _infect(use: Use) -> None:
    for member in use["side"].members:
        if member.owner == use.seat and member.id in use["units"]:
            member.marks["crystal_plague"] = True
    enemy = use["enemy"]
    if _holds_any(use, enemy, _RESONATORS) or any(member.design.id == "hegemony" for member in enemy.members):
        enemy.cards["hastens_plague"] = True


def _hates(use: Use, fight: Fight) -> bool:
    return fight.kind == "ground" and use.seat in fight.players and is_present(use.g, use.seat, AGENT, fight.system)


def _hate(use: Use) -> None:
    index = use["fight"].side_of(use.seat)
    if enemies := use["sides"][1 - index].members:
        use["sides"][index].cards["hatred_victim"] = max(enemies, key=lambda it: (it.design.cost, it.design.hull))


HATRED_IN_BATTLE = (
    BATTLE_SETUP.then(lambda use: use["side"].cards.update(hatred=True), theatre="space"),
    LINED_UP.then(_hate, rank=-1, when=lambda use: _hates(use, use["fight"])),
    tactic(
        "hatred",
        "Name the victim of the Hatred, in place of the dearest enemy unit",
        _aim("hatred_victim"),
        One("unit", "Which unit is destroyed?", lambda use: targets(use, own=False)),
        fits=_hates,
        each_battle=True,
    ),
)

DEFINITIONS = [
    black_market_card(
        "repulsion-field",
        "Repulsionsfeld",
        "Once a round, before a space battle: all your ships have Repulsion in it. You command that battle by hand.",
        tactic("repulsion-field", "Play Repulsion field", _repel, theatre="space"),
    ),
    black_market_card(
        "witness-cooperation",
        "Kooperation der Zeugen",
        "In a space battle in or next to a system with your network, the enemy deploys all their ships before you. Or "
        "you may retreat before that battle begins.",
        BATTLE_SETUP.then(
            lambda use: use["side"].cards.update(witnesses="deploy_last"),
            when=lambda use: _is_witnessed(use, use["fight"]),
        ),
        tactic(
            "withdraw",
            "Retreat before a battle, warned by the Witnesses",
            lambda use: use["side"].cards.update(witnesses="withdraw"),
            fits=_is_witnessed,
            each_battle=True,
        ),
    ),
    black_market_card(
        "nameless",
        "Namenlose",
        "Once a round, before any battle: a side of your choice gains 1 pirate fighter in space, or 1 infantry on the "
        "ground, for that battle only.",
        tactic(
            "nameless",
            "Send the Nameless",
            lambda use: use["side"].add("pirate-fighter" if use["theatre"] == "space" else "infantry"),
            One("other", "For whom do they fight?", lambda use: [seats[0] for seats in chosen_fight(use).seats]),
            fits=_anywhere,
        ),
    ),
    black_market_card(
        "xolotwa",
        "Xolo!tWa",
        "Once a round, in a battle of yours: an enemy attack deals no damage. Ready it before the battle, and you are "
        "asked after each attack that hits.",
        tactic("xolotwa", "Ready Xolo!tWa", _stand_ready, each_battle=True),
        name="Xolo!tWa",
    ),
    black_market_card(
        "omnistrike",
        "Allschlagsystem",
        "Once a round, at the start of a battle in a system with your network, agent or unit: any one unit in it takes "
        "1 hull damage. Then the counter on Challenge Heaven rises by 1.",
        tactic(
            "omnistrike",
            "Fire the Omni-strike system",
            _aim("omni_strike"),
            One("unit", "At which unit?", targets),
            fits=lambda use, fight: _has_ears(use, fight) or units.units_at(use.g, fight.system, use.seat),
            then=lambda use: raise_heaven(use.g, seat=use.seat),
        ),
        name="Omni-strike system",
    ),
    black_market_card(
        "explosive-hull",
        "Sprengrumpf",
        "Once a round, before a space battle: one of your ships may destroy itself after an attack action. Every ship "
        "next to it, yours too, then takes projectile damage of twice the hull that it had left.",
        tactic(
            "explosive-hull",
            "Rig a ship with an Explosive hull",
            _rig,
            One("unit", "Which ship?", lambda use: targets(use, own=True)),
            theatre="space",
        ),
    ),
    black_market_card(
        "everstorm-prison",
        "Immersturm-Gefängnis",
        "Once a round, before a ground battle in a system with your agent or network: at the start of each odd round a "
        "random defender takes 1 energy damage, and of each even round a random attacker. A side that holds the storm "
        "eye picks the victims.",
        tactic("everstorm-prison", "Open the Everstorm prison", _loose_the_storm, theatre="ground", fits=_has_ears),
    ),
    black_market_card(
        "crystal-plague",
        "Kristallseuche",
        "Once a round, before a battle of yours: any of your units gain 1 armour now and at the start of each round, "
        "with no limit. From round 3 they lose 1 hull at the end of each round, or from round 1 if the enemy has the "
        "resonator or the Hegemony.",
        tactic(
            "crystal-plague",
            "Release the Crystal plague",
            _infect,
            Some("units", "On which of your units?", lambda use: targets(use, own=True)),
        ),
    ),
    black_market_card(
        "flytrap-virus",
        "Fliegenfang-Virus",
        "Once a round, before any battle: nobody retreats from it before round 3.",
        tactic(
            "flytrap-virus",
            "Release the Flytrap virus",
            lambda use: use["side"].cards.update(flytrap=True),
            fits=_anywhere,
        ),
    ),
]
