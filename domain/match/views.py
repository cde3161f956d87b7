"""A match and its events as one seat, or a spectator, is sent them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NotRequired

from typing_extensions import TypedDict

from starledger.domain.kernel.facts import Fact
from starledger.domain.kernel.game import Game
from starledger.domain.kernel.position import Position
from starledger.domain.kernel.prompts import Prompt
from starledger.domain.kernel.views import FactView, PromptView, TableView, view_facts, view_prompt, view_table
from starledger.domain.match import events
from starledger.domain.match.aggregate import Match, Result, Status
from starledger.domain.match.referee import Preview


class PlayerView(TypedDict):
    name: str
    bot: str | None
    resigned: bool


class MatchView(TypedDict):
    id: str
    game: str
    options: dict[str, Any]
    private: bool
    status: Status
    version: int
    commitment: str
    seed: str | None
    players: list[PlayerView | None]
    seat: int | None
    table: TableView
    prompts: list[PromptView]
    waiting_for: list[int]
    deadline: None
    undo: None
    abort: list[int]
    result: Result | None


class PreviewView(MatchView):
    log: list[str]
    stopped: bool


class EventView(TypedDict):
    version: int
    type: str
    at: str
    seat: int | None
    facts: list[FactView]
    log: list[str]
    # Only for the seat that sent it.
    command: NotRequired[str]


def view_players(match: Match) -> list[PlayerView | None]:
    return [{"name": seat.name, "bot": seat.bot, "resigned": seat.resigned} if seat else None for seat in match.seats]


def view_match(
    game: Game[Any], match: Match, seat: int | None, position: Position, prompts: Mapping[str, Prompt]
) -> MatchView:
    created = match.created
    return {
        "id": str(match.id),
        "game": created.game,
        "options": created.options,
        "private": created.private,
        "status": match.status,
        "version": match.version,
        "commitment": created.commitment,
        "seed": created.seed if match.has_ended else None,
        "players": view_players(match),
        "seat": seat,
        "table": view_table(position, game.layout, seat),
        "prompts": [
            view_prompt(prompt, prompt_id, game.word_prompt(prompt.kind, prompt.args))
            for prompt_id, prompt in prompts.items()
            if prompt.seat == seat
        ],
        "waiting_for": sorted({prompt["seat"] for prompt in match.prompts if prompt["blocking"]}),
        "deadline": None,
        "undo": None,
        "abort": list(match.abort_requests),
        "result": match.result,
    }


def view_preview(game: Game[Any], match: Match, seat: int | None, preview: Preview) -> PreviewView:
    view = view_match(game, match, seat, preview.position, preview.prompts)
    if not preview.stopped:
        view["waiting_for"] = sorted({prompt.seat for prompt in preview.prompts.values() if prompt.blocking})
    log = _log(game, view_facts(preview.facts, seat), _names(match))
    return {**view, "log": log, "stopped": preview.stopped}


def view_event(game: Game[Any], match: Match, seat: int | None, event: events.Event) -> EventView:
    stored: list[Fact] = getattr(event, "facts", [])
    facts, names = list(view_facts(stored, seat)), _names(match)
    view: EventView = {
        "version": event.originator_version,
        "type": event.TOPIC,
        "at": event.at,
        "seat": getattr(event, "seat", None),
        "facts": facts,
        "log": _word_event(event, names) + _log(game, facts, names),
    }
    if match.result and stored and stored[-1]["fact"] == "ended":
        view["log"].append(_word_result(match.result, names))
    if isinstance(event, events.CommandAccepted) and event.seat == seat:
        view["command"] = event.command
    return view


def _names(match: Match) -> list[str]:
    return [seat.name if seat else "" for seat in match.seats]


def _log(game: Game[Any], facts: Iterable[FactView], names: Sequence[str]) -> list[str]:
    return [line for fact in facts if (line := game.word_fact(fact, names))]


def _word_event(event: events.Event, names: Sequence[str]) -> list[str]:
    match event:
        case events.SeatJoined():
            return [f"{event.name} joins."]
        case events.SeatLeft():
            return [f"{event.name} leaves."]
        case events.SeatResigned():
            return [f"{names[event.seat]} resigns{', and a bot takes the seat' if event.bot else ''}."]
        case events.AbortRequested():
            return [f"{names[event.seat]} asks to abort the match."]
        case events.MatchAborted():
            return ["The match is aborted."]
    return []


def _word_result(result: Result, names: Sequence[str]) -> str:
    scores = ", ".join(
        f"{name} {score / result['scale']:g}" for name, score in zip(names, result["scores"], strict=True)
    )
    winners = " and ".join(names[seat] for seat in result["winners"]) or "Nobody"
    return f"{winners} {'win' if len(result['winners']) > 1 else 'wins'}. Final score: {scores}."
