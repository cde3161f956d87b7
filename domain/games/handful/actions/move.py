"""Move."""

from starledger.domain.games.handful.battle.track import declare_battle, opposition
from starledger.domain.games.handful.empire import Empire
from starledger.domain.games.handful.galaxy import Route
from starledger.domain.games.handful.layout import Opposition
from starledger.domain.games.handful.movement import Movement
from starledger.domain.kernel import Table


class Move(Movement):
    def __init__(self, empire: Empire, discount: int = 0) -> None:
        super().__init__(empire, discount + empire.powers["move_discount"])

    @property
    def target(self) -> str | None:
        """The one neutral or enemy system that is entered."""
        for leg in self.legs:
            if leg.route.path[-1] not in self.empire.controlled:
                return leg.route.path[-1]
        return None

    def routes(self, origin: str) -> list[Route]:
        routes, target, own = super().routes(origin), self.target, self.empire.controlled
        return [route for route in routes if route.path[-1] in own or route.path[-1] == target] if target else routes

    def opposition(self, route: Route) -> Opposition | None:
        return opposition(self.empire, route.path[-1])

    def origins(self) -> list[str]:
        if self.legs:
            return super().origins()
        # The map is in one piece, so the first unit has a way out if it can pay for one step.
        empire, origins = self.empire, []
        energy, research = empire.purse.totals[0] + self.discount, empire.purse.totals[3] * empire.has_wormholes
        wormholes = empire.galaxy.wormholes
        for origin in empire.units if energy or research else ():
            fleets, bases = empire.movable_in(origin)
            means = max(energy, research) if origin in wormholes and len(wormholes) > 1 else energy
            if (fleets and means) or (bases and means >= 2):
                origins.append(origin)
        return origins


async def move(table: Table, empire: Empire, origin: str, discount: int = 0) -> None:
    movement = Move(empire, discount)
    await movement.carry_out(table, origin)
    if movement.target:
        declare_battle(table, empire, movement.target)
