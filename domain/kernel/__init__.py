"""The kernel that all games share. A game imports what it needs from here (docs/kernel.md)."""

from starledger.domain.kernel.audience import SeenBy, only
from starledger.domain.kernel.board import Board
from starledger.domain.kernel.bots import OpenOffer, SeatView
from starledger.domain.kernel.content import Replaceable, read_toml
from starledger.domain.kernel.flow import Flow, first_of, sealed, together, until
from starledger.domain.kernel.game import Game, GameOptions, Outcome
from starledger.domain.kernel.layout import Attribute, Counter, Die, Layout, Marker, Zone, name_of, split_key
from starledger.domain.kernel.orders import StandingOrder
from starledger.domain.kernel.panels import Panel
from starledger.domain.kernel.prompts import Answer, Option, choose, number, pick, text
from starledger.domain.kernel.sight import Readable, TableSight
from starledger.domain.kernel.table import Table
from starledger.domain.kernel.views import FactView, PromptView, TableView
from starledger.domain.kernel.words import counted, listed, mention

__all__ = [
    "Answer",
    "Attribute",
    "Board",
    "Counter",
    "Die",
    "FactView",
    "Flow",
    "Game",
    "GameOptions",
    "Layout",
    "Marker",
    "OpenOffer",
    "Option",
    "Outcome",
    "Panel",
    "PromptView",
    "Readable",
    "Replaceable",
    "SeatView",
    "SeenBy",
    "StandingOrder",
    "Table",
    "TableSight",
    "TableView",
    "Zone",
    "choose",
    "counted",
    "first_of",
    "listed",
    "mention",
    "name_of",
    "number",
    "only",
    "pick",
    "read_toml",
    "sealed",
    "split_key",
    "text",
    "together",
    "until",
]
