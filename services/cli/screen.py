"""What the terminal client prints. Everything from the server is text, never markup."""

from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.panel import Panel as Frame
from rich.table import Table
from rich.text import Text

from starledger.domain.kernel import PromptView
from starledger.domain.kernel.panels import plain_panels
from starledger.domain.match.views import MatchView
from starledger.infra.games import installed_games

console = Console(markup=False, emoji=False, highlight=False)


def names_in(view: MatchView) -> list[str]:
    return [player["name"] if player else "(free)" for player in view["players"]]


def grid(rows: Iterable[Sequence[str]], styles: Sequence[str]) -> Table:
    table = Table.grid(padding=(0, 2))
    for style in styles:
        table.add_column(style=style)
    for row in rows:
        table.add_row(*map(Text, row))
    return table


def show_table(view: MatchView) -> None:
    game = installed_games().get(view["game"])
    for panel in (game.panels if game else plain_panels)(view["table"], view["seat"], names_in(view)):
        if panel.rows:
            rows = grid(panel.rows, ("bold", "", "dim")[: len(panel.rows[0])])
            console.print(Frame(rows, box.ROUNDED, title=Text(panel.title), title_align="left", border_style="blue"))
        else:
            console.rule(Text(panel.title, "bold"), style="blue")


def show_log(lines: Iterable[str]) -> None:
    for line in lines:
        console.print(f"  {line}", style="cyan")


def show_choices(rows: Iterable[Sequence[str]]) -> None:
    console.print(grid(((f"{number:>3}", *row) for number, row in enumerate(rows, 1)), ("yellow", "bold", "dim")))


def show_prompt(prompt: PromptView) -> None:
    console.print(f"\n{prompt['text']}", style="bold yellow")
    show_choices((option["label"], option.get("text", "")) for option in prompt["options"])


def show_cursor(prompt: PromptView) -> None:
    bounds = str(prompt["min"]) if prompt["min"] == prompt["max"] else f"{prompt['min']} to {prompt['max']}"
    hint = {"pick": f"Pick {bounds}", "number": f"A number, {bounds}", "text": f"Text of {bounds} characters"}[
        prompt["input"]
    ]
    hint += ", in order" * prompt["ordered"] + ", or none" * (prompt["input"] == "pick" and prompt["min"] == 0)
    console.print(f"{hint}{'' if prompt['blocking'] else ' (optional)'} > ", style="yellow", end="")


def show_problem(text: str) -> None:
    console.print(text, style="red")
