"""Everything that services say to one another. No raw event of a running match is among it."""

# ruff: noqa: F403
from starledger.services.messages.engine import *
from starledger.services.messages.health import *
from starledger.services.messages.lobby import *
from starledger.services.messages.news import *
from starledger.services.messages.notifications import *
