"""The table as text."""

from collections.abc import Sequence

from starledger.domain.games.sternenkinder.distant_war.layout import BRIEFING, FORCE, RESULTS, ROUND
from starledger.domain.games.sternenkinder.distant_war.muster import counts_of
from starledger.domain.games.sternenkinder.distant_war.scoring import points_of
from starledger.domain.games.sternenkinder.distant_war.sight import Piece, Sight
from starledger.domain.games.sternenkinder.distant_war.wording import briefing_text, result_text, scenario_text
from starledger.domain.games.sternenkinder.field import hex_name
from starledger.domain.games.sternenkinder.forces import TERRAIN, cost_of
from starledger.domain.games.sternenkinder.scenarios import SCENARIOS
from starledger.domain.games.sternenkinder.wording.units import COMPASS, force_text
from starledger.domain.kernel import Panel, TableView

_SIGNS = {"asteroids": "^^^", "nebula": "~~~", "wrecks": "xxx", "black_hole": "(@)", "planet": "(P)"}


def panels(table: TableView, seat: int | None, names: Sequence[str]) -> list[Panel]:
    sight = Sight(table)
    results = sight.get(RESULTS)
    score = ", ".join(f"{name} {points_of(results, owner)}" for owner, name in enumerate(names))
    shown = [
        Panel(
            f"Battle {sight.get(ROUND)}",
            [(f"Battle {number}", result_text(result, names)) for number, result in enumerate(results, 1)],
            f"Points: {score}",
        )
    ]
    if sight.stage == "muster":
        shown.append(_muster(sight, seat, names))
    elif sight.stage == "battle":
        shown += _battle(sight, names)
    return shown


def _muster(sight: Sight, seat: int | None, names: Sequence[str]) -> Panel:
    plan, force = sight.get(BRIEFING), {} if seat is None else counts_of(sight.get(FORCE[seat]))
    rows: list[tuple[str, ...]] = [("Budget", str(plan["budget"]))]
    if force:
        rows.append(("Your force", f"{force_text(force)}, for {cost_of(plan['theatre'], force)}"))
    return Panel(
        briefing_text(plan, names), rows, scenario_text(SCENARIOS[plan["scenario"]]) if plan["scenario"] else ""
    )


def _battle(sight: Sight, names: Sequence[str]) -> list[Panel]:
    fought, pieces = sight.fought, sight.pieces()
    brief = SCENARIOS[fought["scenario"]].brief if fought["scenario"] else ""
    if sight.objectives:
        brief += " The score is {} to {}.".format(*sight.battle["points"])
    shown = [
        Panel(f"{briefing_text(fought, names)}: {sight.when}", _map(sight, pieces) if sight.has_map else [], brief)
    ]
    for side, commander in enumerate(fought["commanders"]):
        rows = [_row(sight, piece) for piece in pieces if piece.side == side and piece.fate != "destroyed"]
        lost = sum(piece.side == side and piece.fate == "destroyed" for piece in pieces)
        shown.append(
            Panel(
                "Enemy" if commander is None else names[commander],
                rows,
                f"{('Attacker', 'Defender')[side]}, {lost} lost",
            )
        )
    return shown


def _row(sight: Sight, piece: Piece) -> tuple[str, ...]:
    where = piece.fate
    if sight.has_map and not where:
        where = hex_name(piece["hex"]) + f" facing {COMPASS[piece['facing']]}" * piece.is_faced
    layers = ", ".join(f"{layer} {points}" for layer, points in piece.layers.items() if points)
    return piece.label, layers, ", ".join(filter(None, [where, *piece.marks]))


def _map(sight: Sight, pieces: list[Piece]) -> list[tuple[str, ...]]:
    """A free hex shows its name; A3 is the attacker's unit 3, and D the defender's."""
    signs = {hex_name(place): "(!)" for place in sight.objectives}
    signs |= {
        hex_name(place): _SIGNS[kind] for kind, places in TERRAIN[sight.fought["terrain"]].items() for place in places
    }
    signs |= {hex_name(place): " * " for place in sight.battle["mines"]}
    signs |= {
        hex_name(piece["hex"]): f"{'AD'[piece.side]}{piece.number}"
        for piece in pieces
        if not piece.fate and piece.is_ship
    }
    rows = ([hex_name((q, r)) for q in range(max(-5, -5 - r), min(5, 5 - r) + 1)] for r in range(-5, 6))
    lines = (" ".join(signs.get(name, name).center(3) for name in row).center(43, "\N{NO-BREAK SPACE}") for row in rows)
    return [
        *((line,) for line in lines),
        ("A, D: units. ^ asteroids, ~ nebula, x wreck, * mine, ! objective, @ black hole, P planet",),
    ]
