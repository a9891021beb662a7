"""Describes a CSV file, or queries it with SQL. Usage: table.py describe FILE | table.py query FILE SQL"""

from __future__ import annotations

import csv
import io
import re
import sqlite3
import sys
from collections import Counter
from pathlib import Path

# No more digits than a float holds, and no leading zero: those are ids.
NUMBER = re.compile(r"[-+]?(0|[1-9]\d{0,14})(\.\d+)?")


def text_of(data: bytes) -> str:
    try:
        return data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def read(path: str) -> tuple[list[str], list[list[str]]]:
    text = text_of(Path(path).read_bytes()).lstrip("\r\n")
    # Excel may name the separator on a line of its own.
    if named := re.match(r"sep=(.)\r?\n", text):
        separator, text = named[1], text[named.end() :]
    else:
        separator = max(",;\t", key=re.sub(r'"[^"]*"', "", text).partition("\n")[0].count)
    lines = csv.reader(io.StringIO(text, newline=""), delimiter=separator)
    header, *rows = [[cell.strip() for cell in line] for line in lines if any(line)] or [[]]
    if not header:
        raise ValueError("the file is empty")
    for number, row in enumerate(rows, 1):
        if any(row[len(header) :]):
            raise ValueError(f"row {number} has {len(row)} cells, and the header {len(header)}")
    names: list[str] = []
    for position, name in enumerate(header, 1):
        is_free = name and name.lower() not in map(str.lower, names)
        names.append(name if is_free else f"{name or 'column'}_{position}")
    return names, [(row + [""] * len(names))[: len(names)] for row in rows]


def cells_of(rows: list[list[str]], index: int) -> list[str]:
    return [row[index] for row in rows if row[index]]


def describe(names: list[str], rows: list[list[str]]) -> None:
    print(f"{len(rows)} rows, of which {len(rows) - len(set(map(tuple, rows)))} repeat another")
    for index, name in enumerate(names):
        cells = cells_of(rows, index)
        others = [cell for cell in cells if not NUMBER.fullmatch(cell)]
        if cells and not others:
            summary = f"number, from {min(cells, key=float)} to {max(cells, key=float)}"
        else:
            common = ", ".join(f"{cell!r} ({count})" for cell, count in Counter(cells).most_common(5))
            mixed = f"; numbers but for such as {others[0]!r}" if len(others) < len(cells) else ""
            summary = f"text, {len(set(cells))} distinct: {common}{mixed}"
        print(f"{name}: {summary}; {len(rows) - len(cells)} empty")


def query(names: list[str], rows: list[list[str]], sql: str) -> None:
    database = sqlite3.connect(":memory:")
    kinds = ("NUMERIC" if all(map(NUMBER.fullmatch, cells_of(rows, index))) else "TEXT" for index in range(len(names)))
    quoted = ('"' + name.replace('"', '""') + '"' for name in names)
    database.execute(f"CREATE TABLE t ({', '.join(map(' '.join, zip(quoted, kinds, strict=True)))})")
    values = ([cell or None for cell in row] for row in rows)
    database.executemany(f"INSERT INTO t VALUES ({', '.join('?' * len(names))})", values)
    found = database.execute(sql)
    csv.writer(sys.stdout, lineterminator="\n").writerows([[column[0] for column in found.description or ()], *found])


if __name__ == "__main__":
    try:
        match sys.argv[1:]:
            case ["describe", path]:
                describe(*read(path))
            case ["query", path, sql]:
                query(*read(path), sql)
            case _:
                sys.exit(__doc__)
    except (OSError, ValueError, csv.Error, sqlite3.Error) as error:
        sys.exit(f"table.py: {error}")
