"""`starledger play`, up to the point where the player sits down."""

import getpass
import secrets
import shlex
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Any
from urllib.parse import quote

from starledger.domain.refusal import Code, Refusal
from starledger.services.cli import screen
from starledger.services.cli.keyboard import ask, option_value
from starledger.services.cli.remote import Remote
from starledger.services.cli.screen import console
from starledger.services.cli.sitting import Sitting
from starledger.services.messages import GameInfo, Listing

LISTED = 20


def enter(
    server: str, name: str | None, match: str | None, order: dict[str, Any], seating: dict[str, Any], watch: bool
) -> None:
    remote = Remote(server)
    games = {game["id"]: game for game in remote.get("/api/games")}
    name = _sign_in(remote, name)
    if not match and not order:
        match = _choose_match(remote, games, watch)
    created = {} if match else _create(remote, games, order)
    match = (match or created["id"]).strip()
    path = f"/api/matches/{quote(match, safe='')}"
    if not watch:
        remote.post(
            f"{path}/join", seating | {"entropy": secrets.token_hex(16), "commitment": created.get("commitment")}
        )
    view = remote.get(path)

    command = f"{sys.argv[0]} play {match} --server {remote.address}"
    if view["status"] == "open":
        invitation = created.get("invitation") or seating["invitation"]
        console.print("Friends join with:")
        console.print(f"  {command}" + (f" --invitation {invitation}" if invitation else ""), soft_wrap=True)
    console.print("Type help to see what you can type.", style="dim")
    with suppress(EOFError, KeyboardInterrupt):
        if Sitting(remote, view).run():
            return
    console.print(f"\nTo come back:\n  {command} --name {shlex.quote(name)}{' --watch' * watch}", soft_wrap=True)


def _sign_in(remote: Remote, given: str | None) -> str:
    saved = remote.saved_players()
    while True:
        name = ask("Your name", saved[0]["name"] if saved else getpass.getuser()) if given is None else given
        try:
            remote.sign_in(name)
            return name
        except Refusal as refusal:
            if given is not None or refusal.code != Code.BAD_REQUEST:
                raise
            screen.show_problem(refusal.detail)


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


def _choose_match(remote: Remote, games: dict[str, GameInfo], watch: bool) -> str | None:
    """None stands for a new match."""

    def listed(status: str, mine: bool) -> dict[str, Listing]:
        return {match["id"]: match for match in remote.get("/api/matches", status=status, mine=mine, limit=LISTED)}

    waiting = {turn["match"] for turn in remote.get("/api/players/me/turns")}
    own = {} if watch else listed("running", True) | listed("open", True)
    matches = own | listed("running" if watch else "open", False)
    rows = [("New match", "")]
    for match in matches.values():
        verb = "Watch" if watch else "Return to" if match["id"] in own else "Join"
        players = ", ".join(player["name"] if player else "(free)" for player in match["players"])
        game = games[match["game"]]["name"] if match["game"] in games else match["game"]
        rows.append((f"{verb} {game}", players + " (your turn)" * (match["id"] in waiting)))
    return [None, *matches][_choose("Which match", rows)]


def _create(remote: Remote, games: dict[str, GameInfo], order: dict[str, Any]) -> Any:
    """Flags are taken as they are, with defaults for the rest; without any, the player is asked."""
    choices = list(games.values())
    game = (
        games.get(order["game"])
        if "game" in order
        else choices[_choose("Which game", [(g["name"], "") for g in choices])]
    )
    if order:
        seats = order.get("seats", max(game["min_seats"] if game else 1, order.get("bots", 0) + 1))
        return remote.post("/api/matches", {"game": game and game["id"], "seats": seats, "bots": seats - 1} | order)
    assert game
    console.print(f"A new match of {game['name']}", style="bold")
    while True:
        seats = _ask_number("Seats", game["min_seats"], game["max_seats"], game["min_seats"])
        bots = _ask_number("How many of them are bots", 0, seats - 1, seats - 1)
        try:
            return remote.post(
                "/api/matches", {"game": game["id"], "seats": seats, "bots": bots, "options": _ask_options(game)}
            )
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
