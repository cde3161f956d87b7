"""A server that does not keep its word."""

import json
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest

from starledger.client import Client, FoulPlay
from starledger.domain.audit.signatures import Signer
from starledger.infra.store.sqlite import STORE_FILE
from tests.support.exports import SIGNER
from tests.support.guests import dice_match, first, threaded

OTHER = "ab" * 32


@pytest.fixture
def operator(server):
    """Signs with the server's own key."""
    with closing(sqlite3.connect(server.data / STORE_FILE)) as store:
        ((secret,),) = store.execute("SELECT secret FROM signing_keys")
    return Signer(bytes.fromhex(secret) if isinstance(secret, str) else secret)


def signed(signer, reply, **changes):
    told = reply["receipt"] | changes
    match = SimpleNamespace(name=told["match"], version=told["version"], link=told["link"])
    return reply | {"receipt": signer.receipt(match, told["seat"], told["command"])}


@threaded
def test_a_forged_or_wrong_receipt_is_foul_play(client, meddler, operator):
    for change, cause in [
        (lambda reply: {"version": reply["version"]}, "without a whole receipt"),
        (lambda reply: reply | {"receipt": reply["receipt"] | {"link": OTHER}}, "signature of a receipt is not valid"),
        (lambda reply: signed(SIGNER, reply), f"{SIGNER.key}, which is not a trusted key"),
        (lambda reply: signed(operator, reply, match="another"), "has the match 'another'"),
        (lambda reply: signed(operator, reply, seat=1), "has the seat 1, not 0"),
        (lambda reply: signed(operator, reply, command="another"), "has the command 'another'"),
        (lambda reply: signed(operator, reply, version=99), "has the version 99"),
        (lambda reply: signed(operator, reply | {"version": 2}, version=2), "version 2, which was already taken"),
    ]:
        meddler.changes["commands"] = change
        match = dice_match(client)
        with pytest.raises(FoulPlay, match=cause) as foul:
            match.play(first)
        assert (match.receipts, "version" in foul.value.evidence) == ((), True)


@threaded
def test_a_receipt_for_another_history_is_found_at_the_end(client, meddler, operator):
    meddler.changes["commands"] = lambda reply: signed(operator, reply, link=OTHER)
    with pytest.raises(FoulPlay, match="a receipt was signed for another history"):
        dice_match(client).play(first)


@threaded
def test_given_keys_replace_those_that_the_server_lists(client, operator):
    with Client(client.server, client.token, keys=[operator.key.upper()]) as trusting:
        assert dice_match(trusting).play(first)
    with Client(client.server, client.token, keys=[OTHER]) as wary, pytest.raises(FoulPlay, match="not a trusted key"):
        dice_match(wary).play(first)


@threaded
def test_a_new_key_is_trusted_once_the_server_lists_it(client, meddler):
    match = dice_match(client)
    match.join()
    match.answer(match.view()["prompts"][0], ["die-0"])
    meddler.changes = {"commands": lambda reply: signed(SIGNER, reply), "keys": lambda keys: [{"key": SIGNER.key}]}
    match.play(first)
    assert match.receipts[0]["key"] != match.receipts[-1]["key"] == SIGNER.key


@threaded
def test_a_changed_commitment_is_foul_play_and_gets_no_entropy(client, meddler):
    meddler.changes["matches"] = lambda reply: reply | {"commitment": OTHER}
    match = dice_match(client)
    for call in (match.join, lambda: list(match.live()), client.match(match.id, commitment=OTHER).view):
        with pytest.raises(FoulPlay, match=f"commitment was {OTHER}, and is now"):
            call()
    assert "join" not in dict(meddler.requests)


@threaded
def test_the_export_must_fit_what_was_shown(client, meddler):
    match = dice_match(client)
    match.play(first)
    for changed, cause in [({"seed": OTHER}, "seed is not the one"), ({"result": None}, "another result")]:
        meddler.changes = {match.id: lambda view, changed=changed: view | changed}
        with pytest.raises(FoulPlay, match=cause):
            match.audit()

    meddler.changes = {}
    other = dice_match(client)
    other.play(first)
    others = list(map(json.loads, other.export().splitlines()))
    for change, cause in [(lambda lines: lines[:-1], "ends before the signed head"), (lambda _: others, "another")]:
        meddler.changes = {"export": change}
        with pytest.raises(FoulPlay, match=cause):
            match.audit()


@pytest.mark.parametrize(
    ("field", "value", "cause"), [("entropy", "steered", "entropy that was sent"), ("value", 2, "other answers")]
)
@threaded
def test_a_server_that_stores_something_else_is_found_at_the_end(client, meddler, field, value, cause):
    meddler.fields = {field: value}
    with pytest.raises(FoulPlay, match=cause):
        dice_match(client).play(first)
