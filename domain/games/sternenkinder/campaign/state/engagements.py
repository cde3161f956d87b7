"""A fight as the engine takes it: with its terrain, and with each side's stance and way out."""

from typing import Any

from starledger.domain.games.sternenkinder.aftermath import Neighbour, retreat_systems
from starledger.domain.games.sternenkinder.campaign.core.bills import times_used
from starledger.domain.games.sternenkinder.campaign.core.galaxy import NEUTRAL, Galaxy
from starledger.domain.games.sternenkinder.campaign.core.layout import Value
from starledger.domain.games.sternenkinder.campaign.state import designs, networks, planets, systems, units
from starledger.domain.games.sternenkinder.campaign.state.lineups import Fight, Member, Side
from starledger.domain.games.sternenkinder.forces import TERRAIN, Design, Engagement, Force, Unit, WayOut
from starledger.domain.games.sternenkinder.scenarios import SCENARIOS, mission_of
from starledger.domain.games.sternenkinder.units.notation import Json

# For each seat: `command` (doctrine, hand or consulted) and `threshold` (SKB-153, SKB-154).
STANCE = Value[dict[str, Any]]("stance", {"command": "doctrine", "threshold": 0})
# For each system: who has entered it in this round, the latest last, as `seat` and `source`.
ARRIVALS = Value[list[dict[str, Any]]]("arrivals", [])
# For the seat before which a battle lies (`FIELD.of`): its `Fight`, with its `round`, `designs` and map's `terrain`.
FIGHTING = Value[Json]("fighting", {})
# For each player: the seat before which their latest battle lies.
FIGHTS_AT = Value[int | None]("fights-at", None)
# The engine's cards that work once in a game round (SKB-131, SKC-05).
ONCE_A_ROUND = ("sanktis", "xolotwa", "living_energy")

_ATTACKERS_PLANET = {"planet": [[-4, 0]]}


def came_from(g: Galaxy, seat: int, system: str) -> str | None:
    return next((it["source"] for it in reversed(g.get(ARRIVALS[system])) if it["seat"] == seat), None)


def ways_out(g: Galaxy, seat: int, system: str) -> list[str]:
    """Where its ships can retreat to, with the doctrine's choice first (SKB-20)."""
    home = planets.home(g, seat) if planets.planets(g, seat) else system
    return retreat_systems(
        [
            Neighbour(
                other,
                systems.distance(other, home),
                came_from=other == came_from(g, seat, system) and systems.tile(g, other) != "supernova",
                hostile=units.is_threatened(g, other, seat),
                safe=systems.is_safe(g, other),
            )
            for other in systems.NEIGHBOURS[system]
        ]
    )


def _way_out(g: Galaxy, fight: Fight, side: Side) -> WayOut:
    seat = side.seats[0]
    if any(it.unit and (it.unit.get("omega") or it.design.id == "hegemony") for it in side.members):
        return "never"
    if seat == NEUTRAL or (fight.theatre == "ground" and fight.planet == fight.side_of(seat)):
        return "unwilling"
    if fight.kind in ("distant-war", "mock") or fight.theatre == "ground":
        return "free"
    return "open" if ways_out(g, seat, fight.system) else "cut_off"


def _watches(g: Galaxy, seat: int, system: str) -> bool:
    """SKB-122. The engine itself sees the sensors that are in the battle."""
    near = ((other, unit) for other in systems.NEIGHBOURS[system] for unit in units.fleet(g, other, seat))
    return bool(networks.watch_level(g, seat, system)) or (
        designs.sensor_level(g, seat) == 3 and any("sensors" in units.parts(g, *it) for it in near)
    )


def _force(g: Galaxy, fight: Fight, side: Side, everyone: list[Member], designs: list[Design]) -> Force:
    def shared(design: Design) -> Design:
        """Only ships of one design object can form a stack."""
        if design not in designs:
            designs.append(design)
        return designs[designs.index(design)]

    players = [seat for seat in side.seats if seat != NEUTRAL]
    spent = [card for card in ONCE_A_ROUND if fight.kind != "mock" and any(times_used(g, it, card) for it in players)]
    cards = {card: everyone.index(it) if isinstance(it, Member) else it for card, it in side.cards.items()}
    on_the_map = fight.kind == "space"
    return Force(
        [Unit(shared(member.design), member.marks) for member in side.members],
        _way_out(g, fight, side),
        threshold=g.get(STANCE[players[0]])["threshold"] if players and not fight.omega and fight.kind != "mock" else 0,
        lawless=not players or (fight.raid and side.seats == fight.seats[0]),
        watchful=side.watchful or (on_the_map and any(_watches(g, seat, fight.system) for seat in players)),
        cards={card: it for card, it in cards.items() if card not in spent},
    )


def _terrain(g: Galaxy, fight: Fight, sides: list[Side]) -> Json:
    terrain: Json = TERRAIN.get(systems.tile(g, fight.system) or "", {})
    if fight.scenario or fight.kind == "mock":
        terrain = TERRAIN[SCENARIOS[fight.scenario].terrain if fight.scenario else "open"]
    elif systems.is_planet(g, fight.system):
        terrain = TERRAIN["planet"]
    grounded = [any(not member.is_ship for member in side.members) for side in sides]
    return terrain | (_ATTACKERS_PLANET if grounded[0] else TERRAIN["planet"] if grounded[1] else {})


def engagement_of(g: Galaxy, fight: Fight, sides: list[Side]) -> Engagement:
    everyone = [member for side in sides for member in side.members]
    numbers = {member.design.id: everyone.index(member) for member in sides[1].members}
    mission, reserves = mission_of(fight.theatre, fight.rules, numbers)
    if fight.theatre == "space":
        bombardment = fight.kind == "bombardment"
        mission |= {
            "terrain": _terrain(g, fight, sides),
            "quick": g.option("quick") and not bombardment,
            "bombardment": bombardment,
        }
    designs = list(reserves)
    attacker, defender = (_force(g, fight, side, everyone, designs) for side in sides)
    return Engagement(fight.theatre, attacker, defender, mission, reserves)
