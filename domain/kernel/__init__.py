"""The kernel that all games share. A game imports what it needs from here (docs/kernel.md)."""

from starledger.domain.kernel.audience import SeenBy, only
from starledger.domain.kernel.board import Board
from starledger.domain.kernel.bots import OpenOffer, SeatView
from starledger.domain.kernel.content import Replaceable
from starledger.domain.kernel.flow import Flow, first_of, sealed, together, until
from starledger.domain.kernel.game import Game, GameOptions, Outcome
from starledger.domain.kernel.layout import Attribute, Counter, Die, Layout, Marker, Zone, name_of
from starledger.domain.kernel.orders import StandingOrder
from starledger.domain.kernel.panels import Panel
from starledger.domain.kernel.prompts import Answer, Option, choose, number, pick, text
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
    "Replaceable",
    "SeatView",
    "SeenBy",
    "StandingOrder",
    "Table",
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
    "sealed",
    "text",
    "together",
    "until",
]
