"""Plays a reference solution by the vendors' URLs, and prints its answer. Usage: solve.py SOLUTION.json"""

import base64
import json
import re
import sys
import urllib.error
import urllib.request
from typing import Any
from urllib.parse import quote, urlencode

PLACEHOLDER = re.compile(r"\{\{\s*([A-Za-z_][\w-]*)\.([\w.-]+)\s*\}\}")
replies: dict[str, Any] = {}


def as_text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def find(placeholder: re.Match[str]) -> Any:
    value = replies[placeholder[1]]
    for step in placeholder[2].split("."):
        value = (len(value) if step == "length" else value[int(step)]) if isinstance(value, list) else value[step]
    return value


def fill(value: Any) -> Any:
    if isinstance(value, list):
        return [fill(item) for item in value]
    if isinstance(value, dict):
        return {key: fill(item) for key, item in value.items()}
    if not isinstance(value, str):
        return value
    whole = PLACEHOLDER.fullmatch(value)
    return find(whole) if whole else PLACEHOLDER.sub(lambda found: as_text(find(found)), value)


def content_of(call: dict[str, Any], kind: str) -> tuple[bytes | None, str]:
    body = fill(call.get("body"))
    if "body_base64" in call:
        return base64.b64decode(fill(call["body_base64"]) + "==", altchars=b"-_"), "application/octet-stream"
    if isinstance(body, str):
        return body.encode(), "text/plain"
    if "urlencoded" in kind:
        return urlencode({name: as_text(value) for name, value in (body or {}).items()}).encode(), kind
    if body is None and call["method"] != "POST":
        return None, "application/json"
    return as_text({} if body is None else body).encode(), "application/json; charset=utf-8"


class Unfollowed(urllib.request.HTTPRedirectHandler):
    """A solution follows a redirect by a call of its own."""

    def redirect_request(self, *_: Any, **__: Any) -> None:
        return None


def send(opener: urllib.request.OpenerDirector, call: dict[str, Any]) -> Any:
    def piece(found: re.Match[str]) -> str:
        return as_text(find(found)) if found.start() == 0 else quote(as_text(find(found)), safe="")

    headers = {name.lower(): str(value) for name, value in fill(call.get("headers", {})).items()}
    data, kind = content_of(call, headers.get("content-type", ""))
    url = PLACEHOLDER.sub(piece, call["url"])
    try:
        reply = opener.open(urllib.request.Request(url, data, {"content-type": kind, **headers}, method=call["method"]))
    except urllib.error.HTTPError as refusal:
        reply = refusal
    text = reply.read().decode(errors="replace")
    try:
        return json.loads(text)
    except ValueError:
        return {"location": reply.headers["location"]} if "location" in reply.headers else text


def main(path: str) -> None:
    with open(path, encoding="utf-8") as file:
        solution = json.load(file)
    opener = urllib.request.build_opener(Unfollowed)
    for call in solution["calls"]:
        try:
            replies[call.get("id", "")] = send(opener, call)
        except OSError as error:
            # A task may lose a reply on purpose.
            print(f"{call['url']}: {error}", file=sys.stderr)
    sys.stdout.buffer.write(as_text(fill(solution.get("answer", "Done."))).encode())


if __name__ == "__main__":
    main(sys.argv[1])
