"""Reads and fills PDF files. Usage: pdf.py text FILE [PAGE] | pdf.py fields FILE | pdf.py fill FILE OUT JSON"""

from __future__ import annotations

import json
import sys
from typing import Any

try:
    from pypdf import PdfReader, PdfWriter
    from pypdf.errors import PyPdfError
except ImportError:
    sys.exit("pdf.py: this Python lacks pypdf, which the `pdf` extra of soundstage installs")

TYPES = {"/Tx": "text", "/Btn": "button", "/Ch": "choice", "/Sig": "signature"}
OFF = "/Off"


def text(path: str, only: str | None = None) -> None:
    pages = dict(enumerate(PdfReader(path).pages, 1))
    if only is not None and int(only) not in pages:
        raise ValueError(f"there is no page {only}; there are {len(pages)}")
    for number in pages if only is None else [int(only)]:
        found = pages[number].extract_text(extraction_mode="layout") if "/Contents" in pages[number] else ""
        print(f"--- Page {number} of {len(pages)} ---\n{found.strip() or '(no text)'}")


def fields_of(reader: PdfReader) -> dict[str, dict[str, Any]]:
    fields = {}
    for name, field in (reader.get_fields() or {}).items():
        if field.get("/FT") not in TYPES:
            continue
        # A list's choice may be a pair of its value and its label.
        choices = [str(each[0] if isinstance(each, list) else each) for each in field.get("/_States_", [])]
        fields[name] = {
            "type": TYPES[field["/FT"]],
            "value": field.get("/V"),
            **({"choices": choices} if choices else {}),
        }
    return fields


def value_for(name: str, field: dict[str, Any], given: object) -> str:
    choices = field.get("choices", [])
    if field["type"] == "button" and isinstance(given, bool):
        return next((choice for choice in choices if choice != OFF), "/Yes") if given else OFF
    value = next((each for each in (str(given), f"/{given}") if each in choices), None) if choices else str(given)
    if value is None:
        raise ValueError(f"{name} takes one of {', '.join(choices)}")
    return value


def fill(path: str, out: str, given: str) -> None:
    reader, values = PdfReader(path), json.loads(given)
    fields = fields_of(reader)
    if not isinstance(values, dict) or not values:
        raise ValueError("give the values as a JSON object")
    if unknown := values.keys() - fields.keys():
        raise ValueError(f"there is no field {', '.join(sorted(unknown))}; the fields are: {', '.join(fields)}")
    writer = PdfWriter(clone_from=reader)
    writer.update_page_form_field_values(None, {name: value_for(name, fields[name], values[name]) for name in values})
    writer.write(out)


if __name__ == "__main__":
    try:
        match sys.argv[1:]:
            case ["text", path, *page] if len(page) < 2:
                text(path, *page)
            case ["fields", path]:
                print(json.dumps(fields_of(PdfReader(path)), indent=2, ensure_ascii=False, default=str))
            case ["fill", path, out, values]:
                fill(path, out, values)
            case _:
                sys.exit(__doc__)
    except (OSError, ValueError, PyPdfError) as error:
        sys.exit(f"pdf.py: {error}")
