"""The investors' requests (SKC-124)."""

from starledger.domain.games.sternenkinder.campaign.core.layout import Value

# The investors whose requests are still open.
REQUESTS = Value[list[str]]("requests", ["clans", "kosme", "form", "heaven", "seele", "welle", "tor"])
# For each seat: the requests for a deed that it has done.
REQUESTS_MET = Value[list[str]]("requests-met", [])
