"""Hooks for schemathesis, which put real matches, prompts and names into most of the requests that it makes up."""

import json
import os
import random
import re
from pathlib import Path

import httpx
import schemathesis

from tests.support.api import command_for

PLAN = json.loads(Path("plan.json").read_text())
# With these the server would call out.
ADDRESSES = ("email", "webhook")

luck = random.Random(os.environ["FUZZ_SEED"])
api = httpx.Client(base_url=PLAN["address"], headers=PLAN["headers"], timeout=60, trust_env=False)
games = api.get("/api/games").json()
called = set()


@schemathesis.hook
def before_load_schema(context, raw_schema):
    for model in raw_schema["components"]["schemas"].values():
        if model.get("additionalProperties") is False:
            for field in ADDRESSES:
                model["properties"].pop(field, None)


@schemathesis.hook
def before_call(context, case, **_):
    body = case.body if isinstance(case.body, dict) else {}
    for field in ADDRESSES:
        body.pop(field, None)
    path = case.path_parameters or {}
    if "token_id" in path:
        # Never the token with which the run is signed in.
        path["token_id"] = "0" * 16 if luck.random() < 0.3 else _spare_token()
    if isinstance(body.get("samples"), int | float):
        body["samples"] = min(body["samples"], 200)
    # The first request to a route is the simplest, and so the likeliest to get through.
    if case.operation.label in called and luck.random() < 0.15:
        return
    first = case.operation.label not in called
    called.add(case.operation.label)
    if "game" in path:
        path["game"] = luck.choice(games)["id"]
    if "match" in path:
        if first or re.fullmatch("[0-9a-f-]{36}", str(path["match"])):
            path["match"] = _match_for(case.path.rpartition("/")[2])
            _fit_to_match(body, _view_at_own_turn(f"/api/matches/{path['match']}", "prompt" in body, "agree" in body))
    elif case.path == "/api/matches" and isinstance(body.get("game"), str):
        _fit_to_game(body, luck.choice(games))
    elif case.path == "/api/odds" and "attacker" in body:
        _fit_to_odds(body)


@schemathesis.hook
def after_call(context, case, response):
    with Path("statuses.jsonl").open("a") as statuses:
        print(json.dumps([case.operation.label, response.status_code]), file=statuses)


def _spare_token():
    api.post("/api/players/me/tokens", json={"label": "spare"})
    return next(token["id"] for token in api.get("/api/players/me/tokens").json() if token["kind"] == "bot")


def _match_for(route):
    """The routes that end a match have some of their own, so that the others keep theirs."""
    usual = PLAN[{"resign": "doomed", "abort": "doomed", "fork": "ended", "export": "ended"}.get(route, "running")]
    return luck.choice(usual if luck.random() < 0.8 else PLAN["open"] + PLAN["ended"])


def _view_at_own_turn(match, to_answer, to_vote):
    """The other seats play on, or ask for an undo."""
    for rival in PLAN["rivals"] * 10 * to_answer:
        if api.get(match).json()["prompts"]:
            break
        for prompt in api.get(match, headers=rival).json()["prompts"][:1]:
            api.post(f"{match}/commands", json=command_for(prompt), headers=rival)
    if to_vote:
        api.post(f"{match}/undo", json={"to": api.get(match).json()["version"] - 3}, headers=PLAN["rivals"][0])
    return api.get(match).json()


def _fit_to_match(body, view):
    if "request" in body and view["undo"]:
        body["request"] = view["undo"]["request"]
    for field, most in (("at", view["version"]), ("to", view["version"]), ("seat", len(view["players"]))):
        if type(body.get(field)) is int:
            body[field] %= most + 1
    if isinstance(body.get("orders"), list):
        body["orders"] = ["forced"] * len(body["orders"])
    if "prompt" in body and view["prompts"]:
        prompt = luck.choice(view["prompts"])
        body["prompt"] = prompt["id"]
        if luck.random() < 0.7:
            ids, size = [option["id"] for option in prompt["options"]], luck.randint(prompt["min"], prompt["max"])
            picking = prompt["input"] == "pick"
            body |= {"picks": luck.sample(ids, size) if picking else None, "value": None if picking else size}


def _fit_to_game(body, game):
    """The values of the options stay made up."""
    body |= {"game": game["id"], "seats": luck.randint(game["min_seats"], game["max_seats"])}
    if isinstance(body.get("options"), dict):
        body["options"] = {luck.choice(list(game["options"])): value for value in body["options"].values()}
    # Matches among bots would play on for the whole run.
    for field in ("bots", "bot"):
        body.pop(field, None)


def _fit_to_odds(body):
    for side in ("attacker", "defender"):
        counts = list(body[side].values()) if isinstance(body.get(side), dict) else []
        body[side] = {luck.choice(["infantry", "tank"]): count for count in counts or [2]}
    for field in ("game", "scenario", "terrain"):
        body.pop(field, None)
    body["samples"] = body.get("samples") or 200
