"""What a battle leaves behind: losses, prizes, retreats, conquests and loot (SKB-13, SKB-72 to SKB-75, SKC-82)."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from starledger.domain.games.sternenkinder.campaign.core.bills import mark_used
from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import NEUTRAL, Galaxy, Line
from starledger.domain.games.sternenkinder.campaign.points import (
    BATTLE_ENDED,
    CONQUERED,
    PHASE_END,
    UNIT_DESTROYED,
)
from starledger.domain.games.sternenkinder.campaign.rules import blockade, cargo, distant_war, loot
from starledger.domain.games.sternenkinder.campaign.rules.exploration import shift
from starledger.domain.games.sternenkinder.campaign.rules.research import grant_technology
from starledger.domain.games.sternenkinder.campaign.state import accounts, designs, fights, planets, units
from starledger.domain.games.sternenkinder.campaign.state.engagements import ways_out
from starledger.domain.games.sternenkinder.campaign.state.lineups import (
    LEVEL,
    LEVEL_DAMAGE,
    SHIELD,
    Fight,
    Member,
    Side,
)
from starledger.domain.games.sternenkinder.forces import SIDES, Engagement
from starledger.domain.games.sternenkinder.units.notation import Json
from starledger.domain.games.sternenkinder.units.ships import BUILDING, COLONY_LEVEL, DEFENCES, SHIPS, Ship

_WON = Line("battle-won", "The battle at {system} is won by {seats}.")
_DRAWN = Line("battle-drawn", "The battle at {system} is a draw.")
_CAPTURED = Line("ship-captured", "{seat} keeps the captured {design}.")
_CONQUERS = Line("conquers", "{seat} conquers {system} from {other}.")
_SHIELD_DOWN = Line("shield-down", "The planetary shield at {system} is down for this round.")


@dataclass
class Result:
    fight: Fight
    sides: list[Side]
    engagement: Engagement
    report: Json
    # For each side: those of the engine's cards that it used up.
    played: list[list[str]]
    # Hull damage, by the id of the member that dealt it.
    dealt: Mapping[str, int]
    # Those that left before the first round.
    stayed_out: list[Member]
    # By seat: where it has chosen to retreat to.
    refuges: dict[int, str] = field(default_factory=dict)

    @property
    def winner(self) -> int | None:
        return None if self.report["winner"] is None else SIDES.index(self.report["winner"])

    def fates(self, side: int) -> list[tuple[Member, Json]]:
        first = side and len(self.sides[0].members)
        return list(zip(self.sides[side].members, self.report["units"][first:], strict=False))

    def members(self, side: int, *fates: str) -> list[Member]:
        return [member for member, unit in self.fates(side) if unit["fate"] in fates]

    def retreating(self, g: Galaxy) -> dict[int, list[str]]:
        """The ships that leave the system, by seat. A cloaked one that stayed out of the battle does not (SKB-122)."""
        leaving: dict[int, list[str]] = {}
        for side, force in enumerate((self.engagement.attacker, self.engagement.defender)):
            if self.fight.kind == "space" and force.way_out == "open":
                for member in self.members(side, "retreated"):
                    unit = member.unit
                    if unit and not (member in self.stayed_out and units.is_hidden(g, self.fight.system, unit)):
                        leaving.setdefault(member.owner, []).append(member.id)
        return leaving


def _capture(g: Galaxy, system: str, member: Member, seat: int) -> str | None:
    """SKB-82. What will serve no other is destroyed."""
    unit, built = member.unit, member.design
    assert isinstance(built, Ship)
    if unit and (unit.get("seele") or unit.get("omega") or built.id == "hegemony" or seat not in g.players):
        units.destroy_unit(g, member.id, seat)
        return None
    if seat not in g.players or not (unit or built.id in SHIPS):
        return None
    for passenger in [it["id"] for it in units.units_at(g, system) if it.get("aboard") == member.id]:
        units.destroy_unit(g, passenger, seat)
    units.remove_unit(g, member.id)
    # One with parts of its own has named its hull as built. As a prize it follows the captor's blueprint.
    design = unit["design"].removeprefix("advanced-" * ("fitted" in unit)) if unit else built.id
    _CAPTURED(g, seat=seat, design=design)
    for item in (designs.hull_of(design), *built.weapons, *built.parts):
        if technology := loot.technology_for(item):
            grant_technology(g, seat, technology)
    prize: str = units.place_unit(g, seat, system, design, quietly=True)["id"]
    return prize


def _strike_the_planet(g: Galaxy, result: Result, side: int) -> None:
    """SKB-138, SKB-139."""
    system, lasting, to_levels = result.fight.system, result.fight.kind == "bombardment", 0
    fates = result.fates(side)
    for member, unit in fates:
        gone, building = unit["fate"] == "destroyed", member.building
        damage = member.design.hull if gone else unit["damage"]
        if member.id == LEVEL:
            to_levels += damage
        elif building and building["kind"] == SHIELD:
            planets.change_building(g, member.id, damage=damage or None)
            if gone:
                _SHIELD_DOWN(g, system=system)
        elif building and gone:
            planets.remove_building(g, member.id)
        elif building and (lasting or member.design.id == BUILDING.id):
            planets.change_building(g, member.id, damage=damage or None)
        elif member.unit and lasting and damage and not gone:
            units.change_unit(g, member.id, damage={"hull": damage})
    if to_levels:
        g.set(LEVEL_DAMAGE[system], to_levels % COLONY_LEVEL.hull)
        planets.change_level(g, system, -(to_levels // COLONY_LEVEL.hull))


def _stow(g: Galaxy, seat: int, system: str, unit_ids: list[str]) -> None:
    loose = [unit["id"] for unit in units.among(g, system, unit_ids) if "aboard" not in unit]
    cargo.load(g, system, units.fleet(g, system, seat), loose)


def _count_losses(g: Galaxy, result: Result) -> None:
    fight, launched = result.fight, [it for side in result.sides for it in side.members if it.unit and it.is_ship]
    launched = [it for it in launched if it.unit and "aboard" in it.unit]
    cargo.unload(g, [member.id for member in launched])
    leaving = result.retreating(g)
    for side in (0, 1):
        enemy = fight.seats[1 - side][0]
        for member in result.members(side, "destroyed"):
            if member.unit:
                units.destroy_unit(g, member.id, enemy)
        for member in result.members(side, "captured"):
            prize = _capture(g, fight.system, member, enemy)
            if prize and enemy in leaving and result.winner != 1 - side:
                leaving[enemy].append(prize)
    for seat, ids in leaving.items():
        ids = [unit["id"] for unit in units.among(g, fight.system, ids)]
        refuge = result.refuges.get(seat) or next(iter(ways_out(g, seat, fight.system)), None)
        if refuge and ids:
            shift(g, seat, ids, fight.system, refuge)
            _stow(g, seat, refuge, [unit["id"] for unit in units.among(g, refuge, ids) if not _flies(g, unit)])
        else:
            for unit_id in ids:
                units.destroy_unit(g, unit_id)
    for member in launched:
        if found := units.find(g, member.id):
            _stow(g, member.owner, found[0], [member.id])


def _flies(g: Galaxy, unit: units.Unit) -> bool:
    return bool(getattr(units.design(g, unit), "strategic", 0))


def _end_invasion(g: Galaxy, result: Result) -> None:
    """SKC-82."""
    system, seat, other = result.fight.system, result.fight.seats[0][0], result.fight.seats[1][0]
    won = result.winner == 0 and planets.owner(g, system) == other and seat in g.players
    if won:
        cargo.unload(g, [member.id for member in result.members(0, "survived") if member.unit])
        _CONQUERS(g, seat=seat, system=system, other=other)
        planets.hand_over(g, system, seat)
        CONQUERED.fire(g, seat, system=system, other=other)
        return
    _stow(g, seat, system, [unit["id"] for unit in units.army(g, system, seat)])
    for unit in units.army(g, system, seat):
        units.destroy_unit(g, unit["id"], other)


def _give_loot(g: Galaxy, result: Result) -> None:
    """To the ally who brought the most hull (SKC-121)."""
    fight, side = result.fight, result.winner
    if side is None or not (seats := [seat for seat in g.players if seat in fight.seats[side]]):
        return
    seat = max(seats, key=lambda it: sum(member.design.hull for member in result.sides[side].of(it) if member.is_ship))
    other, points = fight.seats[1 - side][0], fight.loot
    if fight.scenario:
        points += distant_war.pay_reward(Use(g, seat), fight, result.engagement, result.report)
    elif fight.kind == "space":
        points = fights.LOOT_POINTS.of(
            g, seat, points + result.report["loot"], system=fight.system, other=other, tag=fight.tag
        )
    wrecks = [it.unit for it in result.members(side, "destroyed") if it.unit and it.is_ship and it.owner == seat]
    ships = [member.design for member in result.sides[1 - side].members if isinstance(member.design, Ship)]
    parts = list(dict.fromkeys(part for ship in ships for part in (*ship.weapons, *ship.parts)))
    loot.add_haul(g, seat, points, system=fight.system, other=other, wrecks=wrecks, parts=parts)


def _announce(g: Galaxy, result: Result) -> None:
    fight = result.fight

    def details(seat: int) -> Json:
        side = fight.side_of(seat)
        standing = result.members(1 - side, "survived", "retreated")
        return {
            **{name: getattr(fight, name) for name in ("system", "kind", "theatre", "tag", "card", "scenario")},
            "other": fight.seats[1 - side][0],
            "won": result.winner == side,
            "lost": result.winner == 1 - side,
            "attacker": side == 0,
            "wiped_out": not any(it.is_ship or fight.theatre == "ground" for it in standing),
            "dealt": {it.id: result.dealt[it.id] for it in result.sides[side].of(seat) if result.dealt.get(it.id)},
            "slain": [
                it.id for it in result.members(1 - side, "destroyed") if not (it.unit or it.building or it.id == LEVEL)
            ],
            "played": result.played[side],
        }

    for seat in fight.players:
        for card in result.played[fight.side_of(seat)]:
            mark_used(g, seat, card)
        if seat in g.players:
            BATTLE_ENDED.fire(g, seat, **details(seat))
    if fight.card and fight.stager in (NEUTRAL, *g.players):
        fights.FOUGHT.fire_on(Use(g, fight.stager, fight.card, fight.at), **details(fight.stager))


def settle(g: Galaxy, result: Result) -> None:
    fight, is_battle = result.fight, result.fight.kind != "bombardment"
    if result.winner is not None:
        _WON(g, system=fight.system, seats=fight.seats[result.winner])
    elif is_battle:
        _DRAWN(g, system=fight.system)
    _count_losses(g, result)
    if fight.planet is not None:
        _strike_the_planet(g, result, fight.planet)
    if is_battle:
        _give_loot(g, result)
        # Before the conquest, which may put the loser out and so end the war in which this battle counts.
        _announce(g, result)
    if fight.conquers:
        _end_invasion(g, result)
    blockade.refresh(g, fight.system)


def _mend(use: Use) -> None:
    g = use.g
    for system in g.get(units.OCCUPIED):
        for unit in units.units_at(g, system):
            if "damage" in unit:
                units.change_unit(g, unit["id"], damage=None)
    for system in planets.built_up(g):
        for building in g.get(planets.BUILDINGS[system]):
            if building["kind"] in DEFENCES and "damage" in building:
                planets.change_building(g, building["id"], damage=None)


RULES = [
    PHASE_END.then(_mend, phase="battles"),
    UNIT_DESTROYED.then(
        lambda use: accounts.score(use.by(use["by"]), deed="titan-destroyed"),
        when=lambda use: use["by"] in use.g.others(use.seat) and designs.hull_of(use["design"]) == "titan",
    ),
]
