"""The cluster as an operator starts it."""

import asyncio
import json
import re
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path

import psutil
import pytest

from starledger.infra.local.programs import free_port
from tests.support.api import Caller, Reachable, eventually, play_live
from tests.support.commands import starledger
from tests.support.exports import verdict


@pytest.fixture
def cluster():
    """What `make cluster` runs; gives the process and what it printed."""
    command = [sys.executable, "-m", "starledger.infra.local.cluster", str(free_port())]
    # A shell starts background jobs with Ctrl-C ignored, which the cluster would inherit.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, preexec_fn=heed) as process:
        try:
            said = ""
            while "Ctrl-C" not in said and (line := process.stdout.readline()):
                said += line
            yield process, said
        finally:
            process.terminate()


async def test_seven_processes_play_a_match_show_their_state_and_stop_cleanly(cluster):
    process, said = cluster
    services = re.findall(r"^(\w+) +(http://\S+)$", said, re.MULTILINE)
    assert [name for name, _ in services] == [
        "gateway",
        "gateway",
        "engine",
        "engine",
        "lobby",
        "notifications",
        "bots",
    ]
    servers = [Reachable() for _ in services]
    for server, (_, address) in zip(servers, services, strict=True):
        server.address = address
        assert await server.spectator.get("/readyz") == await server.spectator.get("/livez") == {"status": "ok"}

    async def metric(name):
        pages = [(await server.spectator.call("GET", "/metrics")).text for server in servers]
        return [sum(map(float, re.findall(rf"^{name}\S* (\S+)$", page, re.MULTILINE))) for page in pages]

    async def balanced():
        held = (await metric("starledger_shards_held"))[2:4]
        return all(held) and sum(held) == 64

    await eventually(balanced)
    match, (ada, bo) = await servers[0].match(humans=2, bots=1, options={"max_rounds": 3})
    await asyncio.gather(play_live(ada, match), play_live(Caller(servers[1], bo.token), match))
    assert verdict((await servers[1].spectator.call("GET", f"{match}/export")).text) == (None, "ok", "ok")
    assert sum(await metric("starledger_events_total")) == (await ada.get(match))["version"]
    assert (await servers[2].spectator.call("GET", "/api/games")).status_code == 404

    folder = Path(re.search(r"logs +(\S+)", said)[1])
    await servers[1].spectator.call("POST", "/api/players", json={"name": "Cy", "email": "cy@example.org"})

    async def mailed():
        return list(folder.glob("mail/new/*"))

    await eventually(mailed)
    assert f"<{servers[0].address}/mail/unsubscribe/" in (await mailed())[0].read_text()
    # The file also has the one line of standard output, before or after the engine's first shards.
    lines = next(folder.glob("engine-*.log")).read_text().splitlines()
    entry = next(json.loads(line) for line in lines if "shards" in line)
    assert {"timestamp", "level", "logger", "message", "process", "engines"} <= entry.keys()
    children = psutil.Process(process.pid).children(recursive=True)
    process.send_signal(signal.SIGINT)
    assert await asyncio.to_thread(process.wait) == 0
    assert (any(child.is_running() for child in children), folder.exists()) == (False, False)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--only engines --nats x --database x", "no service 'engines'"),
        ("--only engine", "--only needs --nats"),
        ("--only lobby --nats x", "--only needs --nats"),
        ("--only gateway --nats nats://127.0.0.1:{port}", "Cannot connect to NATS"),
        ("--database postgresql://127.0.0.1:{port}/x", "Cannot connect to PostgreSQL"),
    ],
)
def test_a_faulty_start_names_its_cause(flags, cause):
    status, text = starledger("serve", "--port", 0, *flags.format(port=free_port()).split())
    assert (status != 0, cause in text) == (True, True)
