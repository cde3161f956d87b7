"""`starledger play`, up to the point where the player sits down."""

import getpass
import shlex
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from starledger.domain.match.events import MAX_SEATS
from starledger.domain.refusal import Code, Refusal
from starledger.services.cli import screen
from starledger.services.cli.accounts import register, return_as
from starledger.services.cli.belongings import receipts_file, saved_players
from starledger.services.cli.keyboard import ask, option_value
from starledger.services.cli.screen import console
from starledger.services.cli.sitting import Sitting
from starledger.services.client.client import Client
from starledger.services.client.match import Match
from starledger.services.client.witness import FoulPlay
from starledger.services.messages import GameInfo, Listing

LISTED = 20


@dataclass(frozen=True)
class Wish:
    """The flags of `starledger play`; `order` has those for a new match."""

    match: str | None
    invitation: str | None
    order: dict[str, Any]
    fork: int | None
    seat: int | None
    skip_forced: bool
    watch: bool


def enter(client: Client, name: str | None, wish: Wish) -> None:
    games = {game["id"]: game for game in client.get("/api/games")}
    name = _sign_in(client, name)
    chosen, seat = wish.match, wish.seat
    if not chosen and not wish.order:
        chosen = _choose_match(client, games, wish.watch)
    match = client.match(chosen, invitation=wish.invitation) if chosen else _create(client, games, wish)
    if wish.fork is not None:
        match, seat = _fork(client, match, wish)
    try:
        # Whoever has filled a new match with bots is there to watch it.
        if not wish.watch and match.view()["status"] == "open":
            match.join(seat, skip_forced=wish.skip_forced)
        _sit(client, match, name, wish.watch)
    except FoulPlay as foul:
        sys.exit(f"\nstarledger: {screen.printable(str(foul))}")


def _sit(client: Client, match: Match, name: str, watch: bool) -> None:
    view = match.view()
    where = f"{view['id']} --server {client.server}" + (
        f" --invitation {view['invitation']}" if view["private"] else ""
    )
    if view["status"] == "open":
        console.print("Friends join with this; from another machine, they put in the server's name or address:")
        console.print(f"  {sys.argv[0]} play {where}", soft_wrap=True)
    console.print("You are watching. " * (view["seat"] is None) + "Type help to see what you can type.", style="dim")
    with suppress(EOFError, KeyboardInterrupt):
        if Sitting(match, view).run():
            receipts = receipts_file(view["id"])
            proof = f" --receipt {shlex.quote(str(receipts))}" if receipts.exists() else ""
            console.print(f"\nTo audit this match:\n  {sys.argv[0]} export {where} > match.jsonl", soft_wrap=True)
            console.print(f"  {sys.argv[0]} verify match.jsonl{proof}", soft_wrap=True)
            return
    console.print(
        f"\nTo come back:\n  {sys.argv[0]} play {where} --name {shlex.quote(name)}{' --watch' * watch}", soft_wrap=True
    )


def _sign_in(client: Client, given: str | None) -> str:
    saved = saved_players(client.server)
    question, default = (
        ("Your name; another makes a new player", saved[0][0]) if saved else ("Your name", getpass.getuser())
    )
    while True:
        name = ask(question, default) if given is None else given
        try:
            if not return_as(client, name):
                register(client, name)
                console.print(f"Welcome, {name}. You are a new player on {client.server}.")
            return name
        except Refusal as refusal:
            if given is not None or refusal.code != Code.BAD_REQUEST:
                raise
            screen.show_problem(refusal.detail)


def _fork(client: Client, match: Match, wish: Wish) -> tuple[Match, int]:
    """The player keeps their seat unless they name another, and bots take the rest unless --bots says how many."""
    parent = match.view()
    seat = (parent["seat"] or 0) if wish.seat is None else wish.seat
    seats = range(len(parent["players"]))
    if seat not in seats:
        raise Refusal(Code.BAD_OPTION, f"This match has the seats 0 to {seats[-1]}, not {seat}.")
    others = [other for other in reversed(seats) if other != seat or wish.watch]
    order = wish.order | {"at": wish.fork, "bots": others[: wish.order.get("bots")]}
    fork = match.post("fork", order)
    return client.match(fork["id"], commitment=fork["commitment"]), seat


def _ask_number(question: str, least: int, most: int, default: int) -> int:
    while least < most:
        typed = ask(f"{question} ({least} to {most})", str(default))
        if typed in map(str, range(least, most + 1)):
            return int(typed)
        screen.show_problem(f"Type a number from {least} to {most}.")
    return least


def _choose(question: str, rows: Sequence[Sequence[str]], default: int = 0) -> int:
    if len(rows) > 1:
        screen.show_choices(rows)
    return _ask_number(question, 1, len(rows), default + 1) - 1


def _choose_match(client: Client, games: dict[str, GameInfo], watch: bool) -> str | None:
    """None stands for a new match."""

    def listed(status: str, mine: bool) -> dict[str, Listing]:
        return {match["id"]: match for match in client.get("/api/matches", status=status, mine=mine, limit=LISTED)}

    waiting = {turn["match"] for turn in client.get("/api/players/me/turns")}
    own = {} if watch else listed("running", True) | listed("open", True)
    matches = own | listed("running" if watch else "open", False)
    rows = [("New match", "")]
    for match in matches.values():
        verb = "Watch" if watch else "Return to" if match["id"] in own else "Join"
        players = ", ".join(player["name"] if player else "(free)" for player in match["players"])
        game = games[match["game"]]["name"] if match["game"] in games else match["game"]
        rows.append((f"{verb} {game}", players + " (your turn)" * (match["id"] in waiting)))
    return [None, *matches][_choose("Which match", rows)]


def _length(game: GameInfo) -> str:
    return f"about {game['minutes']} minutes" if game["minutes"] else ""


def _create(client: Client, games: dict[str, GameInfo], wish: Wish) -> Match:
    """Flags are taken as they are, with defaults for the rest; without any, the player is asked."""
    choices, order = list(games.values()), wish.order
    game = (
        games.get(order["game"])
        if "game" in order
        else choices[_choose("Which game", [(game["name"], _length(game)) for game in choices])]
    )
    if order:
        seats = order.get("seats", max(game["min_seats"] if game else 1, order.get("bots", 0) + 1))
        others = [seat for seat in range(min(seats, MAX_SEATS)) if seat != (wish.seat or 0) or wish.watch]
        defaults = {"game": game and game["id"], "seats": seats, "bots": others}
        return client.create(**defaults | order)
    assert game
    console.print(f"A new match of {game['name']}", style="bold")
    while True:
        seats = _ask_number("Seats", game["min_seats"], game["max_seats"], game["min_seats"])
        bots = _ask_number("How many of them are bots", 0, seats - 1, seats - 1)
        options = _ask_options(game)
        try:
            return client.create(game["id"], seats, bots=bots, options=options)
        except Refusal as refusal:
            if refusal.code != Code.BAD_OPTION:
                raise
            screen.show_problem(refusal.detail)


def _ask_options(game: GameInfo) -> dict[str, Any]:
    """Only the variants; the rest is for --option."""
    return {
        name: option_value(ask(schema.get("description", name).rstrip(".") + "?", "yes" if schema["default"] else "no"))
        for name, schema in game["options"].items()
        if isinstance(schema.get("default"), bool)
    }
