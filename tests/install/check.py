"""Uses an installed starledger as its operator would. Run by that environment's Python, away from the checkout."""

import json
import re
import subprocess
import sys
import time
import tomllib
from importlib.resources import files
from pathlib import Path
from urllib.parse import urljoin

import httpx

from starledger.client import Client

CHECKOUT = Path(__file__).resolve().parents[2]
STARLEDGER = Path(sys.executable).with_name("starledger")
PAGES = ("/", "/new", "/matches", "/ratings", "/odds", "/account", "/openapi.json")
# What a page links to, and what a script imports.
ASSET = re.compile(r'(?:href=|src=|from |import )"([^"]+\.(?:css|js|svg))"')


def check_files():
    package = Path(str(files("starledger")))
    assert package.is_relative_to(sys.prefix), f"{package} is not the installed copy"
    listing = ["git", "-C", CHECKOUT, "ls-files", "domain", "infra", "services"]
    tracked = subprocess.check_output(listing, text=True).splitlines()
    missing = [name for name in tracked if (CHECKOUT / name).exists() and not (package / name).is_file()]
    assert not missing, f"the package lacks {missing}"
    return len(tracked)


class Visit:
    def __init__(self, address):
        self.http = httpx.Client(base_url=address, timeout=60, trust_env=False)
        self.assets = set()
        self.http.headers["Authorization"] = f"Bearer {self.post('/api/players', name='Ada')['token']}"

    def get(self, path):
        return self.http.get(path).raise_for_status()

    def post(self, path, **body):
        return self.http.post(path, json=body).raise_for_status().json()

    def open(self, path):
        text = self.get(path).text
        for asset in {urljoin(path, link) for link in ASSET.findall(text)}:
            if asset not in self.assets:
                self.assets.add(asset)
                self.open(asset)
        return text

    def sit_down(self, game):
        seats = max(2, game["min_seats"])
        match = self.post("/api/matches", game=game["id"], seats=seats, bots=seats - 1)["id"]
        self.post(f"/api/matches/{match}/join")
        assert f"/boards/{game['id']}/board.css" in self.open(f"/matches/{match}")
        assert self.get(f"/api/games/{game['id']}/components").json()

    def watch_bots(self):
        """The export of a whole match."""
        match = self.post("/api/matches", game="race", seats=2, bots=2)["id"]
        patience = time.monotonic() + 120
        while self.get(f"/api/matches/{match}").json()["status"] != "finished":
            assert time.monotonic() < patience, "the bots do not finish their match"
            time.sleep(0.2)
        self.open(f"/matches/{match}/replay")
        with Client(str(self.http.base_url)) as client:
            watched = client.match(match)
            watched.audit()
            return watched.export()


def check_server():
    declared = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]["entry-points"]["starledger.games"]
    command, log = [STARLEDGER, "serve", "--data", "data", "--port", "0"], Path("serve.log")
    with log.open("w") as errors, subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors, text=True) as server:
        try:
            ready = re.search(r"http://127.0.0.1:\d+", server.stdout.readline())
            assert ready, "the server does not start"
            visit = Visit(ready[0])
            games = visit.get("/api/games").json()
            assert {game["id"] for game in games} == set(declared)
            for path in PAGES:
                visit.open(path)
            for game in games:
                visit.sit_down(game)
            assert visit.post("/api/odds", attacker="3 infantry", defender="1 tank")["exact"]
            Path("match.jsonl").write_bytes(visit.watch_bots())
        except BaseException:
            print(log.read_text(), file=sys.stderr)
            raise
        finally:
            server.terminate()
    # A board that cannot be drawn is only logged, since its page falls back to a list.
    assert server.returncode == 0, log.read_text()
    assert "Traceback" not in log.read_text(), log.read_text()
    return len(games), len(visit.assets)


if __name__ == "__main__":
    sources, (boards, assets) = check_files(), check_server()
    report = json.loads(subprocess.check_output([STARLEDGER, "verify", "match.jsonl", "--json"]))
    assert report["sound"], report
    print(f"{sources} files, {boards} boards and {assets} assets are there, and a whole match verifies.")
