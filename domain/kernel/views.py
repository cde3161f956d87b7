"""What one seat, or a spectator, may see of the table, of facts and of its prompts. Nothing else leaves the engine."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

from starledger import _core
from starledger.domain.kernel.audience import Audience, SeenBy, only
from starledger.domain.kernel.facts import Fact
from starledger.domain.kernel.layout import Layout, Zone
from starledger.domain.kernel.position import Position
from starledger.domain.kernel.prompts import Option, Prompt
from starledger.domain.kernel.table import piece_audience
from starledger.domain.kernel.words import MARK, with_names

FactView = dict[str, Any]


class ZoneView(TypedDict):
    """`pieces` (null where hidden) and `attributes` run bottom first, and are left out when nothing shows."""

    count: int
    pieces: NotRequired[list[str | None]]
    attributes: NotRequired[list[dict[str, Any]]]


class TableView(TypedDict):
    """Empty zones and values that were never set are left out."""

    stage: str
    zones: dict[str, ZoneView]
    values: dict[str, Any]


class PromptView(TypedDict):
    id: str
    kind: str
    text: str
    args: dict[str, Any]
    blocking: bool
    input: Literal["pick", "number", "text"]
    min: int
    max: int
    ordered: bool
    options: list[dict[str, Any]]


def _view_option(option: Option[Any], names: Sequence[str]) -> dict[str, Any]:
    view = {"id": option.id, "label": option.label, **option.data}
    if MARK in view["label"]:
        view["label"] = with_names(view["label"], names)
    if isinstance(text := view.get("text"), str) and MARK in text:
        view["text"] = with_names(text, names)
    return view


def view_prompt(prompt: Prompt, prompt_id: str, text: str, names: Sequence[str] = ()) -> PromptView:
    return {
        "id": prompt_id,
        "kind": prompt.kind,
        "text": with_names(text, names),
        "args": prompt.args,
        "blocking": prompt.blocking,
        "input": prompt.input,
        "min": prompt.min,
        "max": prompt.max,
        "ordered": prompt.ordered,
        "options": [_view_option(option, names) for option in prompt.options.values()],
    }


def view_table(position: Position, layout: Layout, seat: int | None, all_open: bool = False) -> TableView:
    position, viewer = (position, None) if all_open else (position.before(seat), only(seat))
    zones = _core.view_zones(position, layout.zones, viewer)
    for key, pieces in position.zones.items() if position.attributes else ():
        if not position.attributes.keys().isdisjoint(pieces):
            attributes = [_view_attributes(position, layout, layout.zones[key], piece, viewer) for piece in pieces]
            if any(attributes):
                zones[key]["attributes"] = attributes
    values = _core.view_values(position.values, layout.markers, viewer)
    return {"stage": position.stage, "zones": zones, "values": values}


def _view_attributes(
    position: Position, layout: Layout, zone: Zone, piece: str, viewer: Audience | None
) -> dict[str, Any]:
    def audience(name: str) -> Audience:
        seen_by = layout.attributes[name].seen_by if name in layout.attributes else SeenBy.NO_ONE
        return piece_audience(position, zone, piece) if seen_by is None else seen_by.audience(zone.seat)

    attributes = sorted(position.attributes.get(piece, {}).items())
    return {name: value for name, value in attributes if viewer is None or audience(name) & viewer}


def view_facts(facts: Iterable[Fact], seat: int | None, all_open: bool = False) -> list[FactView]:
    return _core.view_facts(facts, None if all_open else only(seat))
