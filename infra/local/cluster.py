"""`make cluster`: both servers and every service as processes, until Ctrl-C. Its data goes with it."""

import signal
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from starledger.infra.local.programs import Nats, Postgres, Service

TWO_OF_THE_BUSY = ("gateway", "gateway", "engine", "engine", "lobby", "notifications", "bots")


@dataclass(frozen=True)
class Cluster:
    nats: Nats
    postgres: Postgres
    services: list[Service]

    def running(self, only: str) -> list[Service]:
        return [service for service in self.services if service.only == only]


@contextmanager
def local_cluster(
    folder: Path, processes: Sequence[str] = TWO_OF_THE_BUSY, first_port: int | None = None
) -> Iterator[Cluster]:
    """`processes` has the `--only` of each; their logs go to the folder."""
    with Nats(folder) as nats, Postgres(folder) as postgres, ExitStack() as stack:
        ports = [first_port, *[None] * (len(processes) - 1)]
        services = [
            Service(folder, only, postgres.url(), nats.url, port=port)
            for only, port in zip(processes, ports, strict=True)
        ]
        for service in services:
            stack.callback(service.stop)
        with ThreadPoolExecutor(len(services)) as pool:
            list(pool.map(Service.start, services))
        yield Cluster(nats, postgres, services)


def main(port: int) -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with (
            TemporaryDirectory(prefix="starledger-cluster-") as folder,
            local_cluster(Path(folder), first_port=port) as cluster,
        ):
            rows = [("NATS", cluster.nats.url), ("PostgreSQL", cluster.postgres.url()), ("logs", folder)]
            for name, where in [*rows, *((service.only, service.address) for service in cluster.services)]:
                print(f"{name:14} {where}")
            print(f"To play:  .venv/bin/starledger play --server {cluster.services[0].address}")
            print("Ctrl-C stops all of it and deletes its data.", flush=True)
            signal.pause()
    except KeyboardInterrupt:
        pass
    except RuntimeError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main(int(sys.argv[1]))
