"""The flags that several commands share."""

import re
from pathlib import Path
from typing import Annotated, Any

import platformdirs
import typer

DEFAULT_PORT = 8000
DEFAULT_SERVER = f"http://127.0.0.1:{DEFAULT_PORT}"
DEFAULT_DATA = platformdirs.user_data_path("starledger")

GameOptions = Annotated[
    list[str] | None, typer.Option("--option", metavar="NAME=VALUE", help="An option of the game; may be repeated.")
]


Data = Annotated[
    Path,
    typer.Option(
        envvar="STARLEDGER_DATA",
        readable=False,
        callback=lambda path: path.expanduser(),
        help="The server's data folder.",
    ),
]
Server = Annotated[str, typer.Option(envvar="STARLEDGER_SERVER")]
Invitation = Annotated[str | None, typer.Option(help="For a private match that you have no seat in.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
Export = Annotated[Path, typer.Argument(readable=False, help="An export; - is standard input.")]


def _check_keys(keys: list[str] | None) -> list[str]:
    keys = [key.strip().lower() for key in keys or []]
    if not all(re.fullmatch("[0-9a-f]{64}", key) for key in keys):
        raise typer.BadParameter("a key is 64 hexadecimal digits, as /api/keys lists it")
    return keys


TrustedKeys = Annotated[
    list[str] | None, typer.Option("--key", callback=_check_keys, help="Accept only this signing key; may be repeated.")
]


CLUSTER = "Cluster"
DatabaseUrl = Annotated[
    str | None,
    typer.Option(
        "--database",
        envvar="STARLEDGER_DATABASE",
        metavar="URL",
        rich_help_panel=CLUSTER,
        help="PostgreSQL, in place of the data folder.",
    ),
]
NatsUrl = Annotated[
    str | None,
    typer.Option(
        "--nats",
        envvar="STARLEDGER_NATS",
        metavar="URL",
        rich_help_panel=CLUSTER,
        help="NATS with JetStream, in place of the in-process bus.",
    ),
]


def _nats_file(name: str, text: str) -> Any:
    variable = f"STARLEDGER_NATS_{name.upper()}"
    return typer.Option(
        f"--nats-{name}", envvar=variable, exists=True, dir_okay=False, rich_help_panel=CLUSTER, help=text
    )


NatsCredentials = Annotated[Path | None, _nats_file("credentials", "A .creds file.")]
NatsCa = Annotated[Path | None, _nats_file("ca", "The authority that signed the server's certificate; asks for TLS.")]
NatsCertificate = Annotated[Path | None, _nats_file("certificate", "A client certificate for TLS.")]
NatsKey = Annotated[Path | None, _nats_file("key", "The key of that certificate.")]
