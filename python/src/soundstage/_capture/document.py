"""Applies what ``GET /env/{id}/capture`` describes. The settings themselves live only in the server."""

from __future__ import annotations

import base64
import json
import os
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, Field, ValidationError

from ..errors import SoundstageError

Fill = Callable[[str], str]

_SHORTEST_REAL_TOKEN = 20


class _File(BaseModel):
    path: str = Field(pattern=r"^[\w-]+(/[\w-]+)*(\.\w+)?$")
    encoding: Literal["utf8", "base64"]
    content: str
    include: list[str]
    only: str | None = None

    def render(self, base: Mapping[str, str], fill: Fill) -> bytes:
        if self.encoding == "base64":
            return base64.b64decode(self.content)
        paths = dict.fromkeys(re.sub(r"^\$(\w+)", lambda name: base.get(name[1], ""), path) for path in self.include)
        text = "\n".join([*filter(None, map(_text_if_readable, paths)), fill(self.content)])
        if self.only is not None:
            text = "\n".join(dict.fromkeys(match[0] for match in re.finditer(self.only, text))) + "\n"
        return text.encode()


class _Inherited(BaseModel):
    inherit: str
    drop: str | None = None

    def pieces(self, base: Mapping[str, str]) -> list[str]:
        value = base.get(self.inherit, "")
        if self.drop is None:
            return [value]
        return [entry for entry in re.split(r"[\s,]+", value) if not re.search(self.drop, entry.lower())]


class _Variable(BaseModel):
    name: str
    parts: list[str | _Inherited]
    separator: str

    def value(self, base: Mapping[str, str], fill: Fill) -> str:
        groups = ([fill(part)] if isinstance(part, str) else part.pieces(base) for part in self.parts)
        return fill(self.separator).join(piece for group in groups for piece in group if piece)


class _Replacement(BaseModel):
    pattern: str
    value: str


class _Setting(BaseModel):
    name: str
    value: str
    unless: list[str] = []


class _Tokens(BaseModel):
    replace: list[_Replacement]
    keep: list[str]
    variables: list[_Setting] = []

    def disarm(self, name: str, text: str) -> str:
        if text in self.keep:
            return text
        for replacement in self.replace:
            text = re.sub(replacement.pattern, replacement.value.replace("\\", r"\\"), text)
        if len(text) < _SHORTEST_REAL_TOKEN:
            return text
        return next((variable.value for variable in self.variables if variable.name == name), text)


class CaptureDocument(BaseModel):
    version: Literal[1]
    proxyUrl: str = Field(repr=False)
    files: list[_File]
    remove: str
    tokens: _Tokens
    defaults: list[_Setting] = []
    variables: list[_Variable]

    @classmethod
    def parse(cls, reply: Mapping[str, Any]) -> CaptureDocument:
        try:
            return cls.model_validate(reply)
        except ValidationError as error:
            raise SoundstageError("this package cannot read the server's capture settings; upgrade it") from error

    def _text_of(self, path: str) -> str:
        return next(file.content for file in self.files if file.path == path)

    @property
    def certificate(self) -> str:
        """That of the proxy's CA, as PEM."""
        return self._text_of("ca.pem")

    @property
    def services(self) -> list[dict[str, str]]:
        """The `name`, `title` and `url` of each service that the environment holds."""
        return list(json.loads(self._text_of("settings.json"))["services"])

    def apply(
        self, folder: Path, relay: tuple[str, int], inherited: Mapping[str, str], added: Mapping[str, str]
    ) -> dict[str, str]:
        """Writes the files, and returns all the variables of a captured process."""
        values = {
            "dir": folder.as_posix(),
            "pathSeparator": os.pathsep,
            "proxyUrl": self.proxyUrl,
            "relayHost": relay[0],
            "relayPort": str(relay[1]),
        }

        def fill(text: str) -> str:
            return re.sub(r"\{\{(\w+)\}\}", lambda found: values.get(found[1], found[0]), text)

        kept = {
            name: self.tokens.disarm(name, text) for name, text in inherited.items() if not re.search(self.remove, name)
        }
        base = {**kept, **added}
        for file in self.files:
            path = folder / file.path
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(file.render(base, fill))
        defaults = {one.name: fill(one.value) for one in self.defaults if not any(map(base.get, one.unless))}
        return {**base, **defaults, **{variable.name: variable.value(base, fill) for variable in self.variables}}


def _text_if_readable(path: str) -> str:
    try:
        return Path(path).read_text(encoding="utf-8", errors="replace")
    except OSError:
        return ""
