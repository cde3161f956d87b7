"""Commands and flags. Each command imports what it needs, so that the others start quickly."""

import logging
import sys
from pathlib import Path
from typing import Annotated, Any

import orjson
import platformdirs
import typer

from starledger.domain.refusal import Refusal
from starledger.infra.data_folder import CannotStart

DEFAULT_PORT = 8000
DEFAULT_SERVER = f"http://127.0.0.1:{DEFAULT_PORT}"
DEFAULT_DATA = platformdirs.user_data_path("starledger")

app = typer.Typer(
    help="An event-sourced server for heavy space board games.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

GameOptions = Annotated[
    list[str] | None, typer.Option("--option", metavar="NAME=VALUE", help="An option of the game; may be repeated.")
]


def _parse_options(pairs: list[str] | None) -> dict[str, Any]:
    from starledger.services.cli.keyboard import option_value

    options = {}
    for pair in pairs or []:
        name, equals, value = pair.partition("=")
        options[name.strip()] = option_value(value) if equals else True
    return options


@app.command()
def serve(
    data: Annotated[
        Path, typer.Option(envvar="STARLEDGER_DATA", readable=False, help="Where everything is stored.")
    ] = DEFAULT_DATA,
    host: Annotated[str, typer.Option(envvar="STARLEDGER_HOST", help="0.0.0.0 lets other machines in.")] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(envvar="STARLEDGER_PORT", min=0, max=65535, help="0 takes a free one.")
    ] = DEFAULT_PORT,
) -> None:
    """Run all services in one process."""
    import uvloop

    from starledger.services import embedded

    def on_ready(bound_port: int) -> None:
        address = f"http://{f'[{host}]' if ':' in host else host}:{bound_port}"
        flag = "" if address == DEFAULT_SERVER else f" --server {address}"
        print(f"starledger is serving on {address}, with its data in {data}")
        print(f"To play, run this in another terminal:  {sys.argv[0]} play{flag}", flush=True)

    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    uvloop.run(embedded.serve(data.expanduser(), host, port, on_ready))


@app.command()
def simulate(
    game: str,
    seats: Annotated[int | None, typer.Option(help="By default the fewest that the game takes.")] = None,
    matches: Annotated[int, typer.Option(min=1, max=10_000_000)] = 100,
    seed: Annotated[str, typer.Option(help="The same seed gives the same matches.")] = "0",
    bots: Annotated[
        str, typer.Option(help="One for each seat, such as greedy,random; a shorter list repeats.")
    ] = "random",
    option: GameOptions = None,
    jobs: Annotated[int | None, typer.Option(min=1, help="Processes to use; by default one for each core.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Play matches between bots, with no server."""
    from starledger.services.cli import simulation

    plan = simulation.plan(game, seats, _parse_options(option), [bot.strip() for bot in bots.split(",")], seed)
    report = simulation.run(plan, matches, jobs)
    print(orjson.dumps(report).decode() if as_json else simulation.word(plan, report))


@app.command()
def play(
    match: Annotated[
        str | None, typer.Argument(help="A match to join or return to. Without it you get a menu.")
    ] = None,
    server: Annotated[str, typer.Option(envvar="STARLEDGER_SERVER")] = DEFAULT_SERVER,
    name: Annotated[str | None, typer.Option(help="Your name. Each name is a player of its own.")] = None,
    game: Annotated[str | None, typer.Option(help="Start a new match of this game.")] = None,
    seats: Annotated[int | None, typer.Option(help="For a new match.")] = None,
    bots: Annotated[int | None, typer.Option(help="For a new match; by default all other seats.")] = None,
    option: GameOptions = None,
    private: Annotated[bool, typer.Option("--private", help="Only those with the invitation can join.")] = False,
    invitation: Annotated[str | None, typer.Option(help="For joining a private match.")] = None,
    skip_forced: Annotated[bool, typer.Option("--skip-forced", help="Pass unasked when you can only pass.")] = False,
    watch: Annotated[bool, typer.Option("--watch", help="Take no seat.")] = False,
) -> None:
    """Create, join or watch a match in the terminal."""
    from starledger.services.cli import menu

    order = {
        "game": game,
        "seats": seats,
        "bots": bots,
        "options": _parse_options(option) or None,
        "private": private or None,
    }
    given = {field: value for field, value in order.items() if value is not None}
    if match and given:
        raise typer.BadParameter("the flags for a new match cannot go with the id of an existing one")
    menu.enter(server, name, match, given, {"invitation": invitation, "skip_forced": skip_forced}, watch)


def main() -> None:
    try:
        app()
    except (Refusal, CannotStart) as error:
        sys.exit(f"starledger: {error}")
