"""Seele's six mercenaries."""

from collections.abc import Iterator

from starledger.domain.games.sternenkinder.campaign.cards.special.hiring import mercenary
from starledger.domain.games.sternenkinder.campaign.core.actions import POLITICS, Action
from starledger.domain.games.sternenkinder.campaign.core.asks import Ask, One
from starledger.domain.games.sternenkinder.campaign.core.cards import Effect, Use
from starledger.domain.games.sternenkinder.campaign.core.goods import C
from starledger.domain.games.sternenkinder.campaign.points import (
    BAN,
    BUILDING_UPKEEP,
    BUILDING_YIELD,
    EXTRA_PARTS,
    LOST,
    PHASE_END,
    VOTES,
)
from starledger.domain.games.sternenkinder.campaign.rules import building, research, shipyards, war
from starledger.domain.games.sternenkinder.campaign.rules.movement_phase import MOVES_FIRST
from starledger.domain.games.sternenkinder.campaign.state import designs, planets, relations, units
from starledger.domain.games.sternenkinder.campaign.state.passing import note_for_round, noted
from starledger.domain.games.sternenkinder.units.parts import PARTS
from starledger.domain.games.sternenkinder.units.ships import Ship


def _alpha(id: str, label: str, effect: Effect, *asks: Ask) -> Action:
    def act(use: Use) -> None:
        note_for_round(use, "used", True)
        effect(use)

    return Action(f"alpha-{id}", f"Alpha Collective: {label}", act, asks, POLITICS, lambda use: not noted(use, "used"))


def _without_a_hub(use: Use) -> Iterator[str]:
    return (system for system in planets.planets(use.g, use.seat) if not planets.active(use.g, system, "hub"))


def _lend_hub(use: Use) -> None:
    use.set_counter(planets.add_building(use.g, use.seat, use["system"], "hub", slotless=True)["id"], "hub")


def _recall_hub(use: Use) -> None:
    planets.remove_building(use.g, use.counter("hub", ""))
    use.set_counter("", "hub")


def _ships(use: Use) -> Iterator[str]:
    for design in shipyards.buildable(use.g, use.seat):
        if designs.is_ship(design) and designs.hull_of(design) != "titan":
            yield design


def _may_be_attacked(use: Use) -> Iterator[int]:
    g, seat = use.g, use.seat
    for other in relations.contacts(g, seat):
        apart = not relations.at_war(g, seat, other) and other not in relations.federation(g, seat)
        if apart and not BAN.holds(g, seat, action="declare-war", item="", other=other):
            yield other


def _at_war_with(use: Use) -> Iterator[int]:
    return (other for other in use.g.others(use.seat) if war.war_between(use.g, use.seat, other))


def _embassy_sites(use: Use) -> Iterator[str]:
    return building.sites(Use(use.g, use.seat, args={"kind": "embassy"}))


def _research_equipment(use: Use) -> list[str]:
    blueprint = designs.design_of(use.g, use.seat, "research-ship")
    assert isinstance(blueprint, Ship)
    return [part for part in blueprint.parts if PARTS[part].slot not in ("shield", "armour")]


DEFINITIONS = [
    mercenary(
        "alpha-collective",
        "Alpha-Kollektiv",
        "Needs the Veterans' council and Welle, and no adviser slot. In each politics phase, choose one for free: a "
        "planet of yours without a hub has one for this round, in no slot; gain a technology that you could research; "
        "declare war on a player or make peace with one, which they cannot refuse; or gain a ship that you could "
        "build, but no Titan.",
        _alpha("hub", "a hub for this round", _lend_hub, One("system", "Where?", _without_a_hub)),
        _alpha(
            "technology",
            "gain a technology",
            lambda use: research.grant_technology(use.g, use.seat, use["technology"]),
            One("technology", "Which one?", lambda use: research.researchable(use.g, use.seat)),
        ),
        _alpha(
            "war",
            "declare war",
            lambda use: war.begin_war(use.g, use.seat, use["other"]),
            One("other", "On whom?", _may_be_attacked),
        ),
        _alpha(
            "peace",
            "make peace",
            lambda use: war.end_war(use.g, use.seat, use["other"]),
            One("other", "With whom?", _at_war_with),
        ),
        _alpha(
            "ship",
            "gain a ship",
            lambda use: units.place_unit(use.g, use.seat, use["system"], use["design"]),
            One("design", "Which ship?", _ships),
            One("system", "Where?", lambda use: shipyards.unit_sites(use.g, use.seat, use["design"])),
        ),
        BUILDING_UPKEEP.at_most(0, when=lambda use: use["building"]["id"] == use.counter("hub", "")),
        PHASE_END.then(_recall_hub, phase="end"),
        LOST.then(_recall_hub),
        price=14,
        needs=("veterans-council", "welle"),
        name="Alpha Collective",
    ),
    mercenary(
        "ambassador-silver",
        "Botschafterin Silber",
        "Needs the Veterans' council, and no adviser slot. In each economy phase, build an embassy for free, even "
        "without the technology. Each of your embassies gives 1 more culture and 1 more vote.",
        Action(
            "silver-embassy",
            "Build Ambassador Silver's free embassy",
            lambda use: planets.add_building(use.g, use.seat, use["system"], "embassy"),
            [One("system", "Where?", _embassy_sites)],
            once="round",
        ),
        BUILDING_YIELD.add(
            1, kind="embassy", resource=C, when=lambda use: use["system"] in building.embassies(use.g, use.seat)
        ),
        VOTES.add(lambda use: len(building.embassies(use.g, use.seat))),
        price=10,
        needs=("veterans-council",),
        name="Ambassador Silver",
    ),
    mercenary(
        "iron-eaters",
        "Eddgars Eisenfresser",
        "An advanced transport and 6 infantry, who are +1 to hit and deal +1 damage in the second round of a battle.",
        price=2,
        designs=("advanced-transport", *["iron-eater-infantry"] * 6),
        name="Eddgar's Iron Eaters",
    ),
    mercenary(
        "efrelionids",
        "Efrelioniden",
        "Needs the Veterans' council and Tor. A cruiser whose damage sets its target burning.",
        price=8,
        designs=("efrelionids",),
        needs=("veterans-council", "tor"),
    ),
    mercenary(
        "plover",
        "Regenpfeifer",
        "A corvette that may appear in any revealed, safe system without another player's fleet. It is also a research "
        "ship, with the equipment of your first research-ship blueprint.",
        EXTRA_PARTS.give(_research_equipment, design="plover"),
        price=4,
        designs=("plover",),
        anywhere=True,
    ),
    mercenary(
        "silk-oracle",
        "Seidenorakel",
        "An advanced frigate with sensors. Its group moves before all others.",
        MOVES_FIRST.give(when=lambda use: use["unit"]["design"] == "silk-oracle"),
        price=6,
        designs=("silk-oracle",),
        name="Silk Oracle",
    ),
]
