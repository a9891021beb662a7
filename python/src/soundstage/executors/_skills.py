"""Folders with a SKILL.md, which the agent reads when it needs them."""

from __future__ import annotations

import os
import re
import shutil
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import yaml

from ._sandboxes.interface import Mount

_BUILT_IN = Path(__file__).parent.parent / "_skills"
_FRONT_MATTER = re.compile(r"---[ \t]*\n(.*?)\n---[ \t]*(\n|$)", re.DOTALL)
_NAME = re.compile(r"\w[\w.-]*", re.ASCII)
_WRITE_BITS = 0o222


@dataclass(frozen=True)
class Skill:
    name: str
    description: str
    path: Path


def _read(folder: Path) -> Skill:
    file = folder / "SKILL.md"
    found = _FRONT_MATTER.match(file.read_text(encoding="utf-8-sig"))
    try:
        fields = yaml.load(found[1], yaml.BaseLoader) if found else None
    except yaml.YAMLError as error:
        raise ValueError(f"{file}: {error}") from error
    if not isinstance(fields, dict) or not isinstance(fields.get("description"), str) or not fields["description"]:
        raise ValueError(f"{file} must begin with YAML between lines of ---, giving a description")
    name = str(fields.get("name", folder.name))
    if not _NAME.fullmatch(name):
        raise ValueError(f"{file}: {name!r} cannot name a skill; use letters, digits, dots and dashes")
    return Skill(name, " ".join(fields["description"].split()), folder)


def built_in_skills() -> list[str]:
    return sorted(file.parent.name for file in _BUILT_IN.glob("*/SKILL.md"))


def _find(source: str | os.PathLike[str]) -> list[Skill]:
    built_in = built_in_skills()
    folder = (_BUILT_IN / source if source in built_in else Path(source)).resolve()
    files = list(folder.glob("SKILL.md")) or sorted(folder.glob("*/SKILL.md"))
    if not files:
        raise ValueError(f"{source} has no SKILL.md, and is not a built-in skill ({', '.join(built_in)})")
    return [_read(file.parent) for file in files]


def load_skills(sources: Iterable[str | os.PathLike[str] | Skill]) -> list[Skill]:
    """Each source is a built-in skill's name, a skill's folder, or a folder of those. A later namesake wins."""
    given = [sources] if isinstance(sources, str) else sources
    skills = (skill for source in given for skill in ([source] if isinstance(source, Skill) else _find(source)))
    return list({skill.name: skill for skill in skills}.values())


def describe_skills(skills: Sequence[Skill]) -> str:
    if not skills:
        return ""
    lines = [f"- {skill.name}: {skill.description}" for skill in skills]
    return "\n".join(["These skills are available. When one fits, read skills/<name>/SKILL.md first.", *lines])


def mount_skills(skills: Sequence[Skill], support: Path) -> list[Mount]:
    """Code is shown copies, so that even where nothing confines it, it does not change the originals."""
    mounts = []
    for skill in skills:
        copy = shutil.copytree(skill.path, support / "skills" / skill.name)
        for path in (copy, *copy.rglob("*")):
            path.chmod(path.stat().st_mode & ~_WRITE_BITS)
        mounts.append(Mount(copy, f"skills/{skill.name}"))
    return mounts
