"""Players and their tokens, which are stored only as hashes."""

import hashlib
import hmac
import secrets
import time

from starledger.domain.refusal import Code, Refusal
from starledger.infra.store.database import Conflict, Database, Statement, Write
from starledger.services.messages import Credentials, Identify, Player, Register

# Whoever knows a registration's key can fetch its token, so that works only while a retry is likely.
RETRY_SECONDS = 600


def _hash(secret: str) -> str:
    """A token is 256 random bits, so a slow hash would add nothing."""
    return hashlib.sha256(secret.encode()).hexdigest()


def _credentials(salt: str, key: str) -> Credentials:
    """Derived, so that a retry can be given the same token although it is not stored."""
    digest = hmac.digest(salt.encode(), key.encode(), "sha512")
    return {"id": digest[:12].hex(), "token": digest[32:].hex()}


class Players:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def register(self, request: Register) -> Credentials:
        salt, key = secrets.token_hex(32), request.key or ""
        new = _credentials(salt, key)
        statements: list[Statement] = [
            ("INSERT INTO players VALUES ($1, $2, $3)", new["id"], request.name, request.email),
            ("INSERT INTO tokens VALUES ($1, $2)", _hash(new["token"]), new["id"]),
            ("DELETE FROM registrations WHERE expires < $1", int(time.time())),
        ]
        if key:
            expires = int(time.time()) + RETRY_SECONDS
            statements.append(("INSERT INTO registrations VALUES ($1, $2, $3)", _hash(key), salt, expires))
        try:
            await self._database.write(Write(statements))
        except Conflict:
            return await self._repeat(request, key)
        return new

    async def identify(self, request: Identify) -> Player:
        sql = "SELECT id, name FROM players JOIN tokens ON tokens.player = players.id WHERE hash = $1"
        for player_id, name in await self._database.fetch(sql, _hash(request.token)):
            return Player(id=player_id, name=name)
        raise Refusal(Code.BAD_TOKEN, "This server knows no such token. POST /api/players gives a new one.")

    async def _repeat(self, request: Register, key: str) -> Credentials:
        for (salt,) in await self._database.fetch("SELECT salt FROM registrations WHERE key_hash = $1", _hash(key)):
            first = _credentials(salt, key)
            (row,) = await self._database.fetch("SELECT name, email FROM players WHERE id = $1", first["id"])
            if tuple(row) == (request.name, request.email):
                return first
        raise Refusal(Code.ID_REUSED, f"The key {key!r} has been used for a different request.")
