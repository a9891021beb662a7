import json
import subprocess
import sys

import pytest
from pypdf import PdfWriter
from pypdf.generic import ArrayObject, DictionaryObject, NameObject, RectangleObject, StreamObject, TextStringObject

from support import REPOSITORY

TABLE = 'name,zip,"amount, net"\nZoë,01234,1.5\n"Quill, Ada",20000,2\nZoë,30000,\n'
SUM = 'SELECT name, min(zip) AS zip, total("amount, net") AS net FROM t GROUP BY 1'


def run(script, *arguments):
    command = [sys.executable, REPOSITORY / "skills" / script, *arguments]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    return done.stderr if done.returncode else done.stdout


@pytest.mark.parametrize(
    "saved",
    [
        TABLE.encode(),
        TABLE.replace("\n", "\r\n").encode("utf-8-sig") + b",,\r\n",
        'name\tzip\t"amount, net"\nZoë\t01234\t1.5\nQuill, Ada\t20000\t2\nZoë\t30000\n'.encode("utf-16"),
        "sep=;\nname;zip;amount, net\nZoë;01234;1.5\nQuill, Ada;20000;2\nZoë;30000;".encode("cp1252"),
    ],
    ids=["plain", "excel", "unicode text", "semicolons"],
)
def test_a_table_gives_the_same_answer_however_it_was_saved(tmp_path, saved):
    (tmp_path / "t.csv").write_bytes(saved)
    assert (
        run("csv/table.py", "query", tmp_path / "t.csv", SUM) == 'name,zip,net\n"Quill, Ada",20000,2.0\nZoë,01234,1.5\n'
    )


def test_what_would_spoil_a_total_is_named(tmp_path):
    file = tmp_path / "t.csv"
    file.write_text('amount,amount\n5,1\n"1,200",2\n5,1\n')
    described = run("csv/table.py", "describe", file)
    for part in ("of which 1 repeat", "numbers but for such as '1,200'", "amount_2: number"):
        assert part in described
    file.write_text("a,b\n1,2,3\n")
    assert "row 1 has 3 cells" in run("csv/table.py", "describe", file)


def form(path):
    def named(**entries):
        return DictionaryObject({NameObject(f"/{key}"): value for key, value in entries.items()})

    writer = PdfWriter()
    page = writer.add_blank_page(200, 200)
    looks = named(N=named(Sure=writer._add_object(StreamObject()), Off=writer._add_object(StreamObject())))
    widget = {"Subtype": NameObject("/Widget"), "Rect": RectangleObject([0, 0, 90, 20])}
    box = writer._add_object(named(FT=NameObject("/Btn"), T=TextStringObject("agreed"), AP=looks, **widget))
    page[NameObject("/Annots")] = ArrayObject([box])
    writer.root_object[NameObject("/AcroForm")] = named(Fields=ArrayObject([box]))
    writer.write(path)
    return path


def test_a_check_box_is_ticked_and_mistakes_are_named(tmp_path):
    blank, filled = form(tmp_path / "form.pdf"), tmp_path / "filled.pdf"
    run("pdf/pdf.py", "fill", blank, filled, '{"agreed": true}')
    assert json.loads(run("pdf/pdf.py", "fields", filled))["agreed"]["value"] == "/Sure"
    assert "the fields are: agreed" in run("pdf/pdf.py", "fill", blank, filled, '{"agred": true}')
    assert "takes one of /Sure, /Off" in run("pdf/pdf.py", "fill", blank, filled, '{"agreed": "maybe"}')
    assert "(no text)" in run("pdf/pdf.py", "text", blank)
    assert "no page 2" in run("pdf/pdf.py", "text", blank, "2")
