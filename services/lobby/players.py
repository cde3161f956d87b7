"""Players, and the tokens with which they sign in. Only the hash of a token is stored."""

import hashlib
import hmac
import secrets

from starledger.domain.match.instants import MINUTE, instant
from starledger.domain.match.referee import Clock
from starledger.domain.refusal import Code, Refusal
from starledger.infra.store.database import Conflict, Database, Statement, Write
from starledger.services import messages
from starledger.services.messages import Caller, Credentials, Player, TokenInfo

# Whoever knows a registration's key can fetch its token, so that works only while a retry is likely.
RETRY = 10 * MINUTE
LINK_LIFE = 15 * MINUTE
MAX_BOT_TOKENS = 20
MAX_BROWSERS = 50

_FORGET_OLD_BROWSERS = f"""DELETE FROM tokens WHERE player = $1 AND kind = 'browser' AND hash NOT IN (
    SELECT hash FROM tokens WHERE player = $1 AND kind = 'browser' ORDER BY created DESC LIMIT {MAX_BROWSERS - 1})"""


def _hash(secret: str) -> str:
    """A token is 256 random bits, so a slow hash would add nothing."""
    return hashlib.sha256(secret.encode()).hexdigest()


def _id_of(token: str) -> str:
    return _hash(token)[:16]


def _credentials(salt: str, key: str) -> Credentials:
    """Derived, so that a retry can be given the same token although it is not stored."""
    digest = hmac.digest(salt.encode(), key.encode(), "sha512")
    return {"id": digest[:12].hex(), "token": digest[32:].hex()}


class Players:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database, self._clock = database, clock

    async def register(self, request: messages.Register) -> Credentials:
        salt, key, now = secrets.token_hex(32), request.key or "", instant(self._clock())
        new = _credentials(salt, key)
        statements: list[Statement] = [
            ("INSERT INTO players VALUES ($1, $2)", new["id"], request.name),
            self._storing(new["token"], new["id"], request.kind, request.label),
            ("DELETE FROM registrations WHERE expires < $1", now),
        ]
        if key:
            row = _hash(key), salt, _hash(request.model_dump_json()), now + RETRY
            statements.append(("INSERT INTO registrations VALUES ($1, $2, $3, $4)", *row))
        try:
            await self._database.write(Write(statements))
        except Conflict:
            return await self._repeat(request, key)
        return new

    async def identify(self, request: messages.Identify) -> Caller:
        sql = "SELECT players.id, name, kind FROM players JOIN tokens ON tokens.player = players.id WHERE hash = $1"
        for player_id, name, kind in await self._database.fetch(sql, _hash(request.token)):
            return Caller(id=player_id, name=name, token_id=_id_of(request.token), kind=kind)
        raise Refusal(Code.BAD_TOKEN, "This server knows no such token. POST /api/players gives a new one.")

    async def read(self, request: messages.ReadPlayer) -> Player:
        ((name,),) = await self._database.fetch("SELECT name FROM players WHERE id = $1", request.player)
        return Player(id=request.player, name=name)

    async def rename(self, request: messages.Rename) -> Player:
        await self._database.write(
            Write([("UPDATE players SET name = $2 WHERE id = $1", request.player, request.name)])
        )
        return Player(id=request.player, name=request.name)

    async def issue(self, request: messages.IssueToken) -> Credentials:
        statements: list[Statement] = []
        if request.kind == "browser":
            statements.append((_FORGET_OLD_BROWSERS, request.player))
        else:
            sql = "SELECT COUNT(*) FROM tokens WHERE player = $1 AND kind = 'bot'"
            if (await self._database.fetch(sql, request.player))[0][0] >= MAX_BOT_TOKENS:
                raise Refusal(Code.NOT_ALLOWED, f"You have the limit of {MAX_BOT_TOKENS} tokens. Revoke one first.")
        token = secrets.token_hex(32)
        await self._database.write(
            Write([*statements, self._storing(token, request.player, request.kind, request.label)])
        )
        return {"id": _id_of(token), "token": token}

    async def tokens(self, request: messages.ListTokens) -> list[TokenInfo]:
        sql = "SELECT id, kind, label, created FROM tokens WHERE player = $1 ORDER BY created, id"
        return [
            {"id": token_id, "kind": kind, "label": label, "created": created}
            for token_id, kind, label, created in await self._database.fetch(sql, request.player)
        ]

    async def revoke(self, request: messages.RevokeToken) -> None:
        sql = "DELETE FROM tokens WHERE player = $1 AND id = $2"
        await self._database.write(Write([(sql, request.player, request.token_id)]))

    async def offer_sign_in(self, request: messages.OfferSignIn) -> str:
        code, now = secrets.token_hex(16), instant(self._clock())
        statements: list[Statement] = [
            ("DELETE FROM sign_ins WHERE expires < $1 OR player = $2", now, request.player),
            ("INSERT INTO sign_ins VALUES ($1, $2, $3, NULL)", _hash(code), request.player, now + LINK_LIFE),
        ]
        await self._database.write(Write(statements))
        return code

    async def sign_in(self, request: messages.SignIn) -> Player:
        # Of two who spend a code at once, only one finds their own mark on it.
        mark, code = secrets.token_hex(8) if request.spend else "", _hash(request.code)
        if request.spend:
            sql = "UPDATE sign_ins SET spent = $2 WHERE hash = $1 AND spent IS NULL"
            await self._database.write(Write([(sql, code, mark)]))
        sql = "SELECT player FROM sign_ins WHERE hash = $1 AND COALESCE(spent, '') = $2 AND expires > $3"
        for (player,) in await self._database.fetch(sql, code, mark, instant(self._clock())):
            return await self.read(messages.ReadPlayer(player=player))
        cause = "A sign-in link works once, and for 15 minutes."
        raise Refusal(Code.BAD_LINK, f"{cause} Make a new one on a device where you are signed in.")

    def _storing(self, token: str, player: str, kind: str, label: str) -> Statement:
        row = _hash(token), player, _id_of(token), kind, label, self._clock()
        return "INSERT INTO tokens VALUES ($1, $2, $3, $4, $5, $6)", *row

    async def _repeat(self, request: messages.Register, key: str) -> Credentials:
        sql = "SELECT salt FROM registrations WHERE key_hash = $1 AND fingerprint = $2"
        for (salt,) in await self._database.fetch(sql, _hash(key), _hash(request.model_dump_json())):
            return _credentials(salt, key)
        raise Refusal(Code.ID_REUSED, f"The key {key!r} has been used for a different request.")
