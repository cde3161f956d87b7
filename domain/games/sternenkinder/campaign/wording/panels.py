"""The table as text, for the terminal and for mail."""

from collections.abc import Iterator

from starledger.domain.games.sternenkinder.battlefield.text import battle_panels
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy
from starledger.domain.games.sternenkinder.campaign.core.goods import RESOURCES
from starledger.domain.games.sternenkinder.campaign.rules.black_market import DISPLAY
from starledger.domain.games.sternenkinder.campaign.rules.government import government_of
from starledger.domain.games.sternenkinder.campaign.rules.voting import votes
from starledger.domain.games.sternenkinder.campaign.state import accounts, designs, laws, ledger, systems
from starledger.domain.games.sternenkinder.campaign.wording import sheets
from starledger.domain.games.sternenkinder.campaign.wording.battle_sight import battle_in_sight
from starledger.domain.games.sternenkinder.campaign.wording.terms import Names, thing
from starledger.domain.kernel import Panel, TableView, counted


def _standings(g: Galaxy, names: Names) -> Panel:
    rows: list[tuple[str, ...]] = []
    for seat in g.players:
        income, upkeep = ledger.income(g, seat), ledger.upkeep(g, seat)
        stock = ", ".join(f"{accounts.amount(g, seat, it)} {it} ({income[it] - upkeep[it]:+})" for it in RESOURCES)
        standing = f"{counted(accounts.victory_points(g, seat), 'point')}, {counted(votes(g, seat), 'vote')}"
        rows.append((names[seat], f"{standing}, {thing(government_of(g, seat))}", stock))
    return Panel(
        f"Round {g.round} of {g.option('max_rounds')}", rows, "In turn order, with the next income after upkeep."
    )


def _map(g: Galaxy, names: Names) -> Panel:
    lines = {system: " | ".join(sheets.system_lines(g, system, names)) for system in systems.revealed(g)}
    summary = "Next to e5, the centre, are d5, f5, e4, e6, d6 and f4; and likewise everywhere. The rest is unexplored."
    return Panel("Galaxy", [(sheets.place(g, system), text) for system, text in sorted(lines.items())], summary)


def _empire(g: Galaxy, seat: int, names: Names, own: bool) -> Panel:
    rows = [(title, ", ".join(map(str, faces))) for title, faces in sheets.cards_held(g, seat).items()]
    for design, fitted in g.get(designs.BLUEPRINTS[seat]).items():
        rows.append((f"{thing(design)} blueprint", ", ".join(map(thing, fitted["weapons"] + fitted["parts"]))))
    if own:
        rows += [(thing(card), sheets.face(card).text) for card in laws.hand(g, seat)]
    return Panel(names[seat], list[tuple[str, ...]](rows))


def _council(g: Galaxy, names: Names) -> Iterator[tuple[str, ...]]:
    yield from ((thing(card), sheets.face(card).text) for card in laws.active_laws(g))
    yield from (("Relations", line) for line in sheets.relation_lines(g, names))
    if display := g.get(DISPLAY):
        yield "Black market", ", ".join(map(thing, display))


def panels(table: TableView, seat: int | None, names: Names) -> list[Panel]:
    g = Galaxy.seen(table)
    sight = battle_in_sight(g, seat, names)
    battle = battle_panels(sight) if sight and not sight.battle["ending"] else []
    shown = [_standings(g, names), _map(g, names), Panel("Council", list(_council(g, names)))]
    shown += [_empire(g, other, names, other == seat) for other in sorted(g.players, key=lambda other: other != seat)]
    orders = sheets.order_texts(g, sheets.submitted(g, seat, table["stage"]), names)
    return battle + [panel for panel in (*shown, Panel("Submitted", [(order,) for order in orders])) if panel.rows]
