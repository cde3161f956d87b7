"""The table in the browser."""

from collections.abc import Mapping, Sequence
from typing import Any

from starledger.domain.games.sternenkinder.distant_war.board.hex_map import hex_map
from starledger.domain.games.sternenkinder.distant_war.layout import BRIEFING, FORCE, RESULTS, ROUND
from starledger.domain.games.sternenkinder.distant_war.muster import counts_of, for_sale
from starledger.domain.games.sternenkinder.distant_war.scoring import points_of, scenarios_won
from starledger.domain.games.sternenkinder.distant_war.sight import Piece, Sight
from starledger.domain.games.sternenkinder.distant_war.wording import briefing_text, result_text, reward_text
from starledger.domain.games.sternenkinder.forces import DESIGNS, SIDES, Design, cost_of
from starledger.domain.games.sternenkinder.scenarios import SCENARIOS
from starledger.domain.games.sternenkinder.units.ground import FRONT_ROW, GroundUnit
from starledger.domain.games.sternenkinder.units.notation import Json
from starledger.domain.games.sternenkinder.units.parts import WEAPONS
from starledger.domain.games.sternenkinder.wording import units as words
from starledger.domain.games.sternenkinder.wording.glossary import GLOSSARY
from starledger.domain.kernel import Board, TableView

# A board asks again for each change to a force, so it settles for a rougher estimate.
SPACE_SAMPLES = 1000
GROUND_SAMPLES = 20_000
MOST_UNITS_FOR_EXACT = 20


def _shape(design: Design) -> str:
    """Which drawing of art.html stands for it."""
    if isinstance(design, GroundUnit):
        return design.kind
    if design.size is None:
        return str(design.keywords["site"])
    hull = (design.built_on or "").removeprefix("advanced-")
    return (
        hull
        if hull in ("fighter", "bomber", "carrier", "starbase", "transport")
        else "flood-suit"
        if "small" in design.keywords
        else design.size
    )


def _odds_question(plan: Json, forces: Sequence[Any]) -> Json:
    """Forces go as text, which keeps their order."""
    question: Json = {
        side: ", ".join(f"{count} {unit}" for unit, count in force) for side, force in zip(SIDES, forces, strict=False)
    }
    question |= {"game": "sternenkinder"} | ({"scenario": plan["scenario"]} if plan["scenario"] else {})
    if plan["theatre"] == "space":
        question |= {"samples": SPACE_SAMPLES} | ({"quick": True} if plan["quick"] else {})
        question |= {} if plan["scenario"] else {"terrain": plan["terrain"]}
    elif _size(plan, forces) > MOST_UNITS_FOR_EXACT:
        question |= {"method": "sampled", "samples": GROUND_SAMPLES}
    return question


def _size(plan: Json, forces: Sequence[Any]) -> int:
    enemies = SCENARIOS[plan["scenario"]].enemies if plan["scenario"] else {}
    return sum(count for force in [*forces, enemies.items()] for _, count in force)


def _muster(sight: Sight, seat: int | None, names: Sequence[str]) -> Json:
    plan = sight.get(BRIEFING)
    force, scenario = [] if seat is None else sight.get(FORCE[seat]), SCENARIOS.get(plan["scenario"])
    designs = DESIGNS[plan["theatre"]]
    return {
        "title": briefing_text(plan, names),
        "scenario": scenario,
        "budget": plan["budget"],
        "spent": cost_of(plan["theatre"], counts_of(force)),
        "force": [(designs[unit], count) for unit, count in force],
        "enemies": [(designs[unit], count) for unit, count in scenario.enemies.items()] if scenario else [],
        "for_sale": [] if seat is None else for_sale(plan, seat),
        "odds": _odds_question(plan, [force]) if force and scenario else None,
    }


def _rows(pieces: list[Piece]) -> dict[str, list[Piece]]:
    rows: dict[str, list[Piece]] = {"Front row": [], "Rear row": [], "": []}
    for piece in pieces:
        design = piece.design
        rows[
            ("Front row" if design.kind in FRONT_ROW else "Rear row") if isinstance(design, GroundUnit) else ""
        ].append(piece)
    return {title: row for title, row in rows.items() if row}


def _field(sight: Sight, names: Sequence[str]) -> Json:
    fought, pieces = sight.fought, sight.pieces()
    return {
        "title": briefing_text(fought, names),
        "scenario": SCENARIOS.get(fought["scenario"]),
        "when": sight.when,
        "over": bool(sight.battle["ending"]),
        "commanders": fought["commanders"],
        "rows": [_rows([piece for piece in pieces if piece.side == side]) for side in (0, 1)],
        "map": hex_map(sight, pieces) if sight.has_map else None,
        "points": sight.battle["points"] if sight.objectives else None,
        "shots": sight.shots(),
        "odds": _odds_question(fought, fought["forces"]),
    }


def context(table: TableView, seat: int | None, names: Sequence[str]) -> Mapping[str, Any]:
    sight = Sight(table)
    results = sight.get(RESULTS)
    return {
        "number": sight.get(ROUND),
        "scores": [points_of(results, owner) for owner in range(len(names))],
        "results": [result_text(result, names) for result in results],
        "scenarios": list(SCENARIOS.values()) if sight.stage == "briefing" else [],
        "won": scenarios_won(results),
        "muster": _muster(sight, seat, names) if sight.stage == "muster" else None,
        "field": _field(sight, names) if sight.battle else None,
        "shape": _shape,
        "words": words,
        "reward_text": reward_text,
        "GLOSSARY": GLOSSARY,
        "WEAPONS": WEAPONS,
    }


BOARD = Board(__name__, context)
