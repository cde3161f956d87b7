"""Fights a battle on a match's table: the engine's dice come from its streams, and its decisions become prompts."""

from collections.abc import Sequence
from typing import Literal

import orjson

from starledger._core import Battle
from starledger.domain.games.sternenkinder.field import (
    BATTLE,
    DESIGN_IDS,
    SHOTS,
    change,
    clear_shots,
    read_state,
    units_on,
    write_state,
)
from starledger.domain.games.sternenkinder.forces import SIDES, Engagement
from starledger.domain.games.sternenkinder.units.notation import Json
from starledger.domain.games.sternenkinder.wording.orders import order_option
from starledger.domain.games.sternenkinder.wording.units import Tag
from starledger.domain.kernel import Die, Option, Table, choose

Command = Literal["doctrine", "hand", "consulted"]
# The seat that commands each side; none for a neutral one.
Commanders = Sequence[int | None]

_SHOTS = ("fired", "splashed", "intercepted", "boarded", "repelled", "hacked")
_HAND_OVER = [
    Option("doctrine-round", "Doctrine for this round", "round"),
    Option("doctrine", "Doctrine to the end", "battle"),
]


def begin_battle(table: Table, engagement: Engagement, commands: Sequence[Command]) -> None:
    battle = Battle(engagement.json)
    for side, command in enumerate(commands):
        if command != "doctrine":
            battle.take_command(bool(side), command == "consulted")
    clear_shots(table)
    change(table, DESIGN_IDS, [design.id for design in engagement.designs])
    write_state(table, battle.state())


async def fight_round(table: Table, engagement: Engagement, commanders: Commanders) -> Json | None:
    """Plays the next round, and returns the report if that ends the battle. One round is one stage's worth."""
    battle, log = Battle(engagement.json, read_state(table)), _Log(table, engagement, commanders)
    while True:
        decision = battle.play(log.roll, log.note)
        write_state(table, battle.state())
        log.lay_out_shots()
        if decision is None:
            report: Json | None = orjson.loads(battle.report() or "null")
            return report
        answer = await _ask(orjson.loads(decision), log, commanders)
        if isinstance(answer, int):
            battle.order(answer)
        else:
            battle.hand_over(answer == "battle")


async def _ask(decision: Json, log: "_Log", commanders: Commanders) -> int | str:
    seat = commanders[SIDES.index(decision["side"])]
    assert seat is not None
    kind, unit = decision["question"], decision["unit"]
    options: list[Option[int | str]] = []
    for index, order in enumerate(decision["orders"]):
        named = order | ({"unit": log.tags[order["unit"]]} if "unit" in order else {})
        if "weapon" in order:
            named["weapon"] = log.weapons[order["unit"] if kind == "intercept" else unit][order["weapon"]]
        options.append(order_option(kind, named, index))
    return await choose(seat, kind, [*options, *_HAND_OVER], unit=None if unit is None else log.tags[unit])


class _Log:
    """Gives events what their wording needs, since a log line is worded without the table."""

    def __init__(self, table: Table, engagement: Engagement, commanders: Commanders) -> None:
        self._table, self._designs = table, engagement.designs
        self._seats = dict(zip(SIDES, commanders, strict=True))
        self._round = table.get(BATTLE)["round"]
        self._shots: list[Json] = []
        self.tags = [self._tag(number, unit) for number, unit in enumerate(units_on(table.get))]
        self.weapons = [getattr(unit.design, "weapons", []) for _, unit in engagement.units]

    def _tag(self, number: int, unit: Json) -> Tag:
        return {"number": number + 1, "id": self._designs[unit["design"]].id, "seat": self._seats[unit["side"]]}

    def roll(self, side: int, faces: int, count: int) -> list[int]:
        die = Die(f"d{faces}", tuple(range(1, faces + 1)))
        return [face - 1 for face in self._table.roll(die, count, seat=self._seats[SIDES[side]])]

    def note(self, text: str) -> None:
        event, dice = orjson.loads(text)
        key = event.pop("event")
        if key == "arrived":
            self.tags.append(self._tag(event["unit"], event))
        args = event | {role: self.tags[event[role]] for role in ("unit", "target") if event.get(role) is not None}
        if "side" in event:
            args["seat"] = self._seats[event["side"]]
        if event.get("weapon") is not None:
            args["weapon"] = self.weapons[event["unit"]][event["weapon"]]
        if dice:
            args["dice"] = dice
        self._table.note(key, **args)
        if key in _SHOTS:
            self._shots.append({"event": key, **args})
        elif key == "captured":
            captor = next(seat for seat in self._seats.values() if seat != args["unit"]["seat"])
            self.tags[event["unit"]] = args["unit"] | {"seat": captor}

    def lay_out_shots(self) -> None:
        change(self._table, SHOTS[str(self._round)], self._shots.copy())
