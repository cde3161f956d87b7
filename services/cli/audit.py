"""`starledger verify` and `starledger replay`: an export, with no server."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from pathlib import Path

from starledger.domain.audit.dice import DiceReport
from starledger.domain.audit.export import Line
from starledger.domain.audit.signatures import Head
from starledger.domain.audit.verify import Report, Watcher, verify
from starledger.domain.match.aggregate import Match
from starledger.domain.match.events import Event
from starledger.domain.match.referee import Referee
from starledger.domain.match.views import EventView, MatchView, view_event, view_match
from starledger.domain.match.wording import word_result
from starledger.domain.refusal import Code, Refusal
from starledger.infra.clock import now
from starledger.infra.exports import open_export
from starledger.infra.games import find_game, installed_games
from starledger.services.engine.updates import table_and_prompts


def audit(
    path: Path, keys: Sequence[str] = (), receipts: Sequence[Head] = (), watcher: Watcher | None = None
) -> Report:
    with open_export(path) as lines:
        return verify(lines, installed_games(), keys, receipts, watcher)


def require_sound(report: Report) -> None:
    if not report["sound"]:
        raise Refusal(Code.BAD_REQUEST, _verdict(report))


def replay(path: Path, at: int | None, seat: int | None) -> tuple[MatchView, EventView]:
    """Without a seat, all cards are open."""
    found: list[tuple[Match, Event]] = []

    def watch(event: Event, _: Line, match: Match) -> None:
        if match.has_ended if at is None else match.version == at:
            found.append((deepcopy(match), event))

    report = audit(path, watcher=watch)
    require_sound(report)
    if not found:
        raise Refusal(Code.UNKNOWN_VERSION, f"This match has versions 1 to {report['events']}, not {at}.")
    ((match, event),) = found
    if seat is not None and seat not in range(len(match.seats)):
        raise Refusal(Code.BAD_REQUEST, f"This match has the seats 0 to {len(match.seats) - 1}, not {seat}.")
    game, all_open = find_game(installed_games(), match.created.game), seat is None
    view = view_match(game, match, seat, *table_and_prompts(Referee(game, match, now)), all_open)
    return view, view_event(game, match, seat, event, all_open)


def word_report(report: Report) -> Iterator[str]:
    yield _verdict(report)
    yield ""
    yield f"Match       {report['match']}: {report['game']}, {report['events']} events, undos: {report['undos']}"
    if fork := report["fork_of"]:
        yield f"Fork        of match {fork['match']} at version {fork['version']}, whose link is"
        yield f"            {fork['link']}"
        yield "            (only that match's export proves the table at the start)"
    yield f"Commitment  {report['commitment']}"
    yield f"Integrity   {report['integrity']}" + ": chain, signature, commitment and every draw" * (
        report["integrity"] == "ok"
    )
    yield f"Legality    {_legality(report)}"
    if head := report["head"]:
        trust = (
            "a key that you gave"
            if report["key_trusted"]
            else "compare it with /api/keys where it was played, or give --key"
        )
        yield f"Signed by   {head['key']}"
        yield f"            ({trust})"
    if report["receipts"]:
        yield f"Receipts    {report['receipts']} proven to be part of this history"
    if report["sound"]:
        names = [name or "" for name in report["players"]]
        result = word_result(report["result"], names) if report["result"] else "None: the match was aborted."
        yield f"Result      {result}"
        for dice in report["dice"]:
            yield from _word_dice(dice, names)
        if not report["dice"]:
            yield "Dice        None were rolled."


def _verdict(report: Report) -> str:
    if failure := report["failure"]:
        return (
            f"NOT SOUND. Event {failure['version']} fails the {failure['check']} check: {failure['cause'].rstrip('.')}."
        )
    return "Sound." if report["legality"] == "ok" else "Sound as far as it could be checked."


def _legality(report: Report) -> str:
    if report["legality"] == "ok":
        return "ok: the rules give these very events"
    if report["legality"] == "unchecked" and report["unchecked_moves"]:
        return f"unchecked: {report['unchecked_moves']} moves were made under rules that are not installed"
    return report["legality"]


def _word_dice(dice: DiceReport, names: Sequence[str]) -> Iterator[str]:
    whose = "the table" if dice["seat"] is None else dict(enumerate(names)).get(dice["seat"])
    line = f"Dice        {whose}: {dice['rolls']} x {dice['die']}"
    if dice["mean"] is not None:
        line += f", mean {dice['mean']:g} against {dice['expected_mean']:g} expected"
        line += f" ({dice['deviations']:+g} standard deviations)"
    yield line
    yield "            " + ", ".join(
        f"{face['face']}: {face['rolled']} ({face['expected']:g})" for face in dice["faces"]
    )
