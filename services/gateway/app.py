"""Puts the gateway together."""

from importlib.metadata import version

from fastapi import FastAPI
from fastapi.responses import PlainTextResponse

from starledger.infra.bus import Bus
from starledger.infra.tasks import Tasks
from starledger.services.gateway import live, routes
from starledger.services.gateway.feeds import Feeds
from starledger.services.gateway.json_bodies import JsonBodies
from starledger.services.gateway.limits import Limits, RateLimit
from starledger.services.gateway.problems import answer_errors_as_problems


async def _welcome() -> str:
    return "This is a starledger server.\nTo play: starledger play --server THIS_ADDRESS\nThe API: /openapi.json\n"


def create_gateway(bus: Bus, limits: Limits, tasks: Tasks, sweep_seconds: float) -> FastAPI:
    # FastAPI's documentation pages would load scripts from other hosts.
    app = FastAPI(title="starledger", version=version("starledger"), docs_url=None, redoc_url=None)
    app.state.bus, app.state.limits = bus, limits
    app.state.feeds, app.state.rate_limit = Feeds(bus, limits.connections), RateLimit(limits.requests_per_second)
    tasks.repeat(app.state.feeds.sweep, sweep_seconds)
    app.add_middleware(JsonBodies)
    answer_errors_as_problems(app)
    app.add_api_route("/", _welcome, response_class=PlainTextResponse, include_in_schema=False)
    app.include_router(routes.router)
    app.include_router(live.router)
    return app
