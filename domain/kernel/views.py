"""What one seat, or a spectator, may see of the table, of facts and of its prompts. Nothing else leaves the engine."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

from starledger.domain.kernel.audience import Audience, SeenBy, only
from starledger.domain.kernel.facts import Fact
from starledger.domain.kernel.layout import Layout, Zone, name_of
from starledger.domain.kernel.position import Position
from starledger.domain.kernel.prompts import Option, Prompt
from starledger.domain.kernel.table import piece_audience
from starledger.domain.kernel.words import MARK, with_names

FactView = dict[str, Any]
Sees = Callable[[Audience], bool]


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


def _sight(seat: int | None, all_open: bool) -> Sees:
    viewer = only(seat)
    return lambda audience: all_open or bool(audience & viewer)


def view_table(position: Position, layout: Layout, seat: int | None, all_open: bool = False) -> TableView:
    """It runs for every command and onlooker, so the common zones take no further call."""
    position, sees, viewer = position if all_open else position.before(seat), _sight(seat, all_open), only(seat)
    peeked = {piece for piece, audience in position.peeks.items() if sees(audience)} if position.peeks else None
    zones: dict[str, ZoneView] = {}
    # Sorted, since the order in which keys appeared could tell what was done in secret.
    for key in sorted(position.zones):
        zone, pieces = layout.zones[key], position.zones[key]
        view: ZoneView = {"count": len(pieces)}
        if all_open or zone.audience & viewer:
            view["pieces"] = list(map(name_of, pieces))
        elif zone.open_top or (peeked and not peeked.isdisjoint(pieces)):
            shown = {*(peeked or ()), pieces[-1] if zone.open_top else None}
            view["pieces"] = [name_of(piece) if piece in shown else None for piece in pieces]
        if position.attributes and not position.attributes.keys().isdisjoint(pieces):
            attributes = [_view_attributes(position, layout, zone, piece, sees) for piece in pieces]
            if any(attributes):
                view["attributes"] = attributes
        zones[key] = view
    values, markers = position.values, layout.markers
    seen = {key: values[key] for key in sorted(values) if all_open or markers[key].audience & viewer}
    return {"stage": position.stage, "zones": zones, "values": seen}


def _view_attributes(position: Position, layout: Layout, zone: Zone, piece: str, sees: Sees) -> dict[str, Any]:
    def audience(name: str) -> Audience:
        seen_by = layout.attributes[name].seen_by if name in layout.attributes else SeenBy.NO_ONE
        return piece_audience(position, zone, piece) if seen_by is None else seen_by.audience(zone.seat)

    return {name: value for name, value in sorted(position.attributes.get(piece, {}).items()) if sees(audience(name))}


def view_facts(facts: Iterable[Fact], seat: int | None, all_open: bool = False) -> Iterator[FactView]:
    viewer = None if all_open else only(seat)
    for fact in facts:
        if "screen" in fact and fact["screen"] != seat and not all_open:
            continue
        if view := _view_fact(fact, viewer):
            yield view
        if fact["fact"] == "unsealed" and not all_open:
            for held in fact["facts"]:
                if held["screen"] != seat and (view := _view_fact(held, viewer)):
                    yield view


def _view_fact(fact: Fact, viewer: Audience | None) -> FactView | None:
    """Lists what may be told rather than what may not, so that a new field stays secret. No viewer: all is open."""
    seen = viewer is None or fact["seen"] & viewer
    fields: Mapping[str, Any] = fact
    public, details = _TOLD[fact["fact"]]
    if not seen and not public:
        return None
    view: FactView = {"fact": fact["fact"]}
    for name in public + details if seen else public:
        if name in fields:
            view[name] = fields[name]
    if "pieces" in fields:
        view["count"] = len(fields["pieces"])
        if seen:
            view["pieces"] = list(map(name_of, fields["pieces"]))
    elif fact["fact"] == "rolled":
        view["count"] = len(fact["results"])
        if seen:
            view["faces"] = [fact["faces"][result] for result in fact["results"]]
    elif fact["fact"] == "marked" and (viewer is None or fact["known"] & viewer):
        view["piece"] = name_of(fact["piece"])
    return view


# For each kind of fact: the fields that everyone is told, and those for its audience alone.
_TOLD: dict[str, tuple[tuple[str, ...], tuple[str, ...]]] = {
    "created": (("zone",), ()),
    "destroyed": (("zone",), ()),
    "moved": (("source", "zone"), ("place",)),
    "shuffled": (("zone",), ()),
    "shown": ((), ("zone",)),
    "set": ((), ("key", "value")),
    "marked": ((), ("zone", "attribute", "value")),
    "rolled": (("seat",), ("die",)),
    "noted": ((), ("key", "args")),
    "answered": ((), ("seat", "kind", "answer")),
    "unsealed": ((), ()),
    "staged": ((), ("stage",)),
    "restored": (("stage",), ()),
    "redealt": (("fact",), ()),
    "ended": ((), ("scores", "scale", "reason")),
}
