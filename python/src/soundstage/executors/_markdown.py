from __future__ import annotations

import re
from dataclasses import dataclass

from markdown_it import MarkdownIt

_FILE = re.compile(r"""\b(?:file|filename|path)=(?:"([^"]+)"|'([^']+)'|(\S+))""")


@dataclass(frozen=True)
class CodeBlock:
    language: str
    """The first word after the fence, in lower case; empty if there is none."""
    code: str
    path: str | None = None
    """From ``file=PATH`` after the fence: the block is that file's text, and is not run."""
    closed: bool = True
    """False if the reply ended inside the block."""


def extract_code_blocks(markdown: str) -> list[CodeBlock]:
    """The fenced blocks, as CommonMark reads them."""
    blocks = []
    for token in MarkdownIt().parse(markdown if markdown.endswith("\n") else markdown + "\n"):
        if token.type != "fence" or token.map is None:
            continue
        file = _FILE.search(token.info)
        language = next(iter(_FILE.sub("", token.info).lower().split()), "")
        start, end = token.map
        closed = end - start == token.content.count("\n") + 2
        blocks.append(CodeBlock(language, token.content, file and next(filter(None, file.groups())), closed))
    return blocks
