"""`starledger serve`."""

import sys
from typing import Annotated, Any

import typer

from starledger.infra.bus import QUEUE_DEPTH
from starledger.infra.logs import LogFormat, start_logging
from starledger.services.cli import flags
from starledger.services.gateway.limits import Limits


def _limit(name: str, text: str) -> Any:
    return typer.Option(envvar=f"STARLEDGER_{name}", min=1, rich_help_panel="Limits", help=text)


def serve(
    data: flags.Data = flags.DEFAULT_DATA,
    host: Annotated[str, typer.Option(envvar="STARLEDGER_HOST", help="0.0.0.0 lets other machines in.")] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(envvar="STARLEDGER_PORT", min=0, max=65535, help="0 takes a free one.")
    ] = flags.DEFAULT_PORT,
    log_format: Annotated[
        LogFormat | None,
        typer.Option(envvar="STARLEDGER_LOG_FORMAT", help="By default json with --nats, and otherwise text."),
    ] = None,
    database: flags.DatabaseUrl = None,
    nats: flags.NatsUrl = None,
    only: Annotated[
        str | None,
        typer.Option(
            envvar="STARLEDGER_ONLY",
            rich_help_panel=flags.CLUSTER,
            help="Some of gateway,lobby,engine,notifications,bots.",
        ),
    ] = None,
    nats_credentials: flags.NatsCredentials = None,
    nats_ca: flags.NatsCa = None,
    nats_certificate: flags.NatsCertificate = None,
    nats_key: flags.NatsKey = None,
    rate_limit: Annotated[int, _limit("RATE_LIMIT", "Requests a second for each caller.")] = Limits.requests_per_second,
    max_connections: Annotated[int, _limit("MAX_CONNECTIONS", "Open WebSockets.")] = Limits.connections,
    queue_depth: Annotated[int, _limit("QUEUE_DEPTH", "Requests under way in this process.")] = QUEUE_DEPTH,
) -> None:
    """Run all services in one process, or some of them as part of a cluster."""
    import uvloop

    from starledger.infra.bus.connection import NatsAddress
    from starledger.services import server

    chosen = server.SERVICES if only is None else tuple(name.strip().lower() for name in only.split(","))
    if unknown := [name for name in chosen if name not in server.SERVICES]:
        raise typer.BadParameter(f"there is no service {unknown[0]!r}; the services are {','.join(server.SERVICES)}")
    if set(chosen) != set(server.SERVICES) and (not nats or (not database and server.STORING.intersection(chosen))):
        raise typer.BadParameter("--only needs --nats, and for lobby, engine and notifications also --database")

    def on_ready(bound_port: int) -> None:
        local = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        address = f"http://{f'[{local}]' if ':' in local else local}:{bound_port}"
        store = "" if only else ", with its data in " + ("PostgreSQL" if database else str(data))
        print(f"starledger is serving {f'{only} ' if only else ''}on {address}{store}", flush=True)
        if local != host:
            print(f"Other machines reach it under this one's name or address, on port {bound_port}.", flush=True)
        if "gateway" in chosen:
            flag = "" if address == flags.DEFAULT_SERVER else f" --server {address}"
            print(
                f"To play, open {address} in a browser. Or, in another terminal:  {sys.argv[0]} play{flag}", flush=True
            )

    start_logging(log_format or (LogFormat.JSON if nats else LogFormat.TEXT))
    settings = server.Settings(
        data=data,
        host=host,
        port=port,
        database=database,
        nats=NatsAddress(nats, nats_credentials, nats_ca, nats_certificate, nats_key) if nats else None,
        only=chosen,
        limits=Limits(rate_limit, max_connections),
        queue_depth=queue_depth,
    )
    uvloop.run(server.serve(settings, on_ready))
