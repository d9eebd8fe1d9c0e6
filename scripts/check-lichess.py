#!/usr/bin/python3
"""Checks HTTP exchanges against Lichess's OpenAPI specification.

Usage: check-lichess.py SPECS < EXCHANGES.json

SPECS is doc/specs of the lichess-org/api repository, or a part of it. The exchanges are those that
the model server in tests/support/lichess records. Each line printed is a fault, or names a request
for which SPECS has no page. It needs Debian's python3-jsonschema and python3-yaml.
"""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml
from jsonschema import Draft202012Validator

GAME = r"/api/board/game/(?P<gameId>\w+)"
CHALLENGE = r"/api/challenge/(?P<challengeId>\w+)"
PAGES = {
    "/api/account": "account/api-account",
    "/api/stream/event": "board/api-stream-event",
    "/api/board/seek": "board/api-board-seek",
    r"/api/board/game/stream/(?P<gameId>\w+)": "board/api-board-game-stream-gameId",
    GAME + r"/move/(?P<move>\w+)": "board/api-board-game-gameId-move-move",
    GAME + r"/draw/(?P<accept>\w+)": "board/api-board-game-gameId-draw-accept",
    GAME + r"/takeback/(?P<accept>\w+)": "board/api-board-game-gameId-takeback-accept",
    GAME + "/(chat|abort|resign|claim-victory)": r"board/api-board-game-gameId-\2",
    "/api/challenge/ai": "challenges/api-challenge-ai",
    CHALLENGE + "/(accept|decline|cancel)": r"challenges/api-challenge-challengeId-\2",
    r"/api/challenge/(?P<username>[\w-]+)": "challenges/api-challenge-username",
    "/api/tv/feed": "tv/api-tv-feed",
    r"/api/tv/(?P<channel>\w+)/feed": "tv/api-tv-channel-feed",
    r"/api/stream/game/(?P<id>\w+)": "games/api-stream-game-id",
    r"/api/user/(?P<username>[\w-]+)/current-game": "games/api-user-username-current-game",
    r"/game/export/(?P<gameId>\w+)": "games/game-export-gameId",
    "/api/token": "oauth/api-token",
}


def resolve(node: Any, folder: Path) -> Any:
    """Puts what each reference names in its place, and leaves the examples out."""
    if isinstance(node, list):
        return [resolve(item, folder) for item in node]
    if not isinstance(node, dict):
        return node
    if "$ref" in node:
        return load(folder / node["$ref"])
    return {key: resolve(value, folder) for key, value in node.items() if key != "examples"}


def load(path: Path) -> Any:
    return resolve(yaml.safe_load(path.read_text()), path.parent)


def faults(value: Any, schema: Any) -> Iterator[str]:
    for error in Draft202012Validator(schema).iter_errors(value):
        yield error.message


def typed(text: str) -> Any:
    """A form or a path carries only text, where the schemas speak of numbers and booleans."""
    return json.loads(text) if re.fullmatch(r"true|false|\d+(\.\d+)?", text) else text


def field_names(schema: Any) -> set[str]:
    parts = schema.get("allOf", []) + schema.get("oneOf", [])
    return set(schema.get("properties", {})).union(*map(field_names, parts))


def check_request(request: Any, in_path: dict[str, str], operation: Any) -> Iterator[str]:
    if bool(operation["security"]) != (request["token"] is not None):
        yield "the token is missing, or is sent without need"
    for parameter in operation.get("parameters", []):
        if parameter["in"] == "path":
            yield from faults(typed(in_path[parameter["name"]]), parameter["schema"])
    content = operation.get("requestBody", {}).get("content", {})
    schema = content.get("application/x-www-form-urlencoded", {}).get("schema", {})
    form = {name: typed(value) for name, value in request["fields"].items()}
    for name in form.keys() - field_names(schema):
        yield f"there is no field {name}"
    # A challenge's "unlimited" choice matches every form, so no clock could pass its oneOf.
    for part in schema.get("allOf", []):
        if form.keys() & {"clock.limit", "clock.increment", "days"} and "oneOf" in part:
            part["oneOf"] = [choice for choice in part["oneOf"] if choice["title"] != "unlimited"]
    yield from faults(form, schema)


def check_response(exchange: Any, operation: Any) -> Iterator[str]:
    # Any request can be answered so, and the pages do not repeat that.
    if exchange["status"] in (401, 429):
        return
    response = operation["responses"].get(str(exchange["status"]))
    if response is None:
        yield f"the status {exchange['status']} is not listed"
        return
    for body in exchange["bodies"]:
        # Only the text describes this line of a challenge that is kept alive.
        if "content" not in response or (isinstance(body, dict) and body.keys() == {"done"}):
            continue
        schema = next(iter(response["content"].values()))["schema"]
        if schema.get("type") == "array" and exchange["streamed"]:
            schema = schema["items"]
        # Lichess gives its computer only a level, though the schema asks for an ID and a name.
        for color in ("white", "black"):
            if isinstance(body, dict) and "aiLevel" in body.get(color, {}):
                body[color] |= {"id": "", "name": ""}
        yield from faults(body, schema)


def check(exchange: Any, specs: Path) -> Iterator[str]:
    request = exchange["request"]
    for pattern, name in PAGES.items():
        if found := re.fullmatch(pattern, request["path"]):
            page = specs / "tags" / f"{found.expand(name)}.yaml"
            if not page.exists():
                yield "no page"
                return
            operation = load(page)[request["method"].lower()]
            yield from check_request(request, found.groupdict(), operation)
            yield from check_response(exchange, operation)
            return
    yield "the path is not known"


def main() -> None:
    for exchange in json.load(sys.stdin):
        for fault in check(exchange, Path(sys.argv[1])):
            print(f"{exchange['request']['method']} {exchange['request']['path']}: {fault}")


if __name__ == "__main__":
    main()
