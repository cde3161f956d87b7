"""The server, as the terminal client reaches it."""

import json
import time
import unicodedata
from typing import Any
from urllib.parse import quote, urlencode
from uuid import uuid4

import httpx
from websockets.exceptions import InvalidStatus
from websockets.sync.client import ClientConnection, connect

from starledger.domain.refusal import Code, Refusal
from starledger.services.cli.belongings import save_player, saved_players

ATTEMPTS = 3


def match_path(match: str) -> str:
    return f"/api/matches/{quote(match.strip(), safe='', errors='replace')}"


class Remote:
    def __init__(self, address: str, invitation: str | None = None) -> None:
        scheme, _, rest = address.strip().rpartition("://")
        self.address = f"{scheme.lower() or 'http'}://{rest.rstrip('/')}"
        self.invitation = invitation
        self._headers: dict[str, str] = {}
        self._http = httpx.Client(timeout=10)

    def get(self, path: str, **params: Any) -> Any:
        return self._json(self._call("GET", path, params, headers=self._headers))

    def post(self, path: str, body: dict[str, Any]) -> Any:
        headers = self._headers | {"Idempotency-Key": uuid4().hex}
        return self._json(self._call("POST", path, {}, content=json.dumps(body), headers=headers))

    def export(self, match: str) -> bytes:
        return self._call("GET", f"{match_path(match)}/export", {}, headers=self._headers).content

    def live(self, match: str, after: int) -> ClientConnection:
        url = f"ws{self.address.removeprefix('http')}{match_path(match)}/live?{urlencode(self._query(after=after))}"
        try:
            return connect(url, additional_headers=self._headers, max_queue=None)
        except InvalidStatus as error:
            if 400 <= error.response.status_code < 500:
                raise self._refusal(bytes(error.response.body)) from None
            raise

    def return_as(self, name: str) -> bool:
        """Tokens that this server does not know are kept: it may be running on another data folder for now."""
        for saved, token in saved_players(self.address):
            if saved == unicodedata.normalize("NFC", name).strip():
                self._headers = {"Authorization": f"Bearer {token}"}
                try:
                    self.get("/api/players/me")
                    return True
                except Refusal as refusal:
                    if refusal.code != Code.BAD_TOKEN:
                        raise
        self._headers = {}
        return False

    def register(self, name: str) -> None:
        token = self.post("/api/players", {"name": name})["token"]
        self._headers = {"Authorization": f"Bearer {token}"}
        save_player(self.address, self.get("/api/players/me")["name"], token)

    def _query(self, **params: Any) -> dict[str, Any]:
        return params | {"invitation": self.invitation} if self.invitation else params

    def _call(self, method: str, path: str, params: dict[str, Any], **arguments: Any) -> httpx.Response:
        """Every request can be repeated safely: a POST carries a key."""
        for attempt in range(ATTEMPTS):
            time.sleep(attempt / 2)
            try:
                response = self._http.request(method, self.address + path, params=self._query(**params), **arguments)
            except (httpx.TransportError, httpx.InvalidURL, UnicodeError) as error:
                cause = error
            else:
                if not response.is_success:
                    raise self._refusal(response.content)
                return response
        raise Refusal(Code.UNAVAILABLE, f"No server answers at {self.address} ({cause}). `make run` starts one.")

    def _json(self, response: httpx.Response) -> Any:
        try:
            return response.json()
        except ValueError:
            raise self._refusal(b"") from None

    def _refusal(self, body: bytes) -> Refusal:
        try:
            problem = json.loads(body)
            return Refusal(Code(problem["code"]), problem["detail"])
        except (ValueError, KeyError, TypeError):
            return Refusal(Code.UNAVAILABLE, f"{self.address} does not answer like starledger.")
