"""The server, as the terminal client reaches it."""

import os
import time
import unicodedata
from typing import Any
from uuid import uuid4

import httpx
import orjson
import platformdirs
from websockets.sync.client import ClientConnection, connect

from starledger.domain.refusal import Code, Refusal

ATTEMPTS = 3


class Remote:
    def __init__(self, address: str) -> None:
        self.address = (address if "://" in address else f"http://{address}").rstrip("/")
        self._headers: dict[str, str] = {}
        self._http = httpx.Client(timeout=10)
        self._saved = platformdirs.user_config_path("starledger") / "players.jsonl"

    def get(self, path: str, **params: Any) -> Any:
        return self._call("GET", path, params=params, headers=self._headers)

    def post(self, path: str, body: dict[str, Any]) -> Any:
        return self._call("POST", path, json=body, headers=self._headers | {"Idempotency-Key": uuid4().hex})

    def live(self, match: str, after: int) -> ClientConnection:
        url = f"ws{self.address.removeprefix('http')}/api/matches/{match}/live?after={after}"
        return connect(url, additional_headers=self._headers, max_queue=None)

    def saved_players(self) -> list[dict[str, str]]:
        """Newest first."""
        if not self._saved.exists():
            return []
        try:
            players = [orjson.loads(line) for line in self._saved.read_text("utf-8-sig").splitlines() if line.strip()]
            return [{"name": p["name"], "token": p["token"]} for p in reversed(players) if p["server"] == self.address]
        except (ValueError, KeyError, TypeError) as error:
            raise Refusal(Code.BAD_REQUEST, f"{self._saved} is damaged ({error}). Mend it or move it away.") from None

    def sign_in(self, name: str) -> None:
        """Tokens that this server does not know are kept: it may be running on another data folder for now."""
        name = unicodedata.normalize("NFC", name).strip()
        for player in self.saved_players():
            if player["name"] == name:
                self._headers = {"Authorization": f"Bearer {player['token']}"}
                try:
                    self.get("/api/players/me")
                    return
                except Refusal as refusal:
                    if refusal.code != Code.BAD_TOKEN:
                        raise
        self._headers = {}
        token = self.post("/api/players", {"name": name})["token"]
        self._headers = {"Authorization": f"Bearer {token}"}
        try:
            self._saved.parent.mkdir(parents=True, exist_ok=True)
            with open(self._saved, "ab", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
                file.write(orjson.dumps({"server": self.address, "name": name, "token": token}) + b"\n")
        except OSError as error:
            raise Refusal(Code.BAD_REQUEST, f"Your token cannot be saved in {self._saved}: {error.strerror}.") from None

    def _call(self, method: str, path: str, **arguments: Any) -> Any:
        """Every request can be repeated safely: a POST carries a key."""
        for attempt in range(ATTEMPTS):
            time.sleep(attempt / 2)
            try:
                response = self._http.request(method, self.address + path, **arguments)
                break
            except (httpx.TransportError, httpx.InvalidURL) as error:
                cause = error
        else:
            raise Refusal(Code.UNAVAILABLE, f"No server answers at {self.address} ({cause}). `make run` starts one.")
        try:
            reply = response.json()
            if response.is_success:
                return reply
            refusal = Refusal(Code(reply["code"]), reply["detail"])
        except (ValueError, KeyError, TypeError):
            refusal = Refusal(
                Code.UNAVAILABLE, f"{self.address} does not answer like starledger ({response.status_code})."
            )
        raise refusal
