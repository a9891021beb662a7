"""Takes a CSV file and a PDF form from Box, and files a claim, with the csv and pdf skills. Needs the `pdf` extra.

The commands stand for a model's, which would find the skills through `episode.instructions`.
"""

from soundstage import Soundstage
from soundstage.executors import format_result

FETCH = """
fetch() {
  id=$(curl -sG https://api.box.com/2.0/search --data-urlencode "query=\\"$1\\"" -d "file_extensions=${2##*.}" |
    python3 -c 'import json, sys; print(json.load(sys.stdin)["entries"][0]["id"])')
  curl -sfL "https://api.box.com/2.0/files/$id/content" -o "$2"
}
fetch "Expenses February 2026" expenses.csv && fetch "Expense claim form" form.pdf
python3 skills/csv/table.py describe expenses.csv
python3 skills/pdf/pdf.py text form.pdf
python3 skills/pdf/pdf.py fields form.pdf
"""
CLAIM = """
set -e
sum="SELECT sum(amount_eur) FROM t WHERE employee = 'Camille Roux' AND status = 'approved'"
amount=$(python3 skills/csv/table.py query expenses.csv "$sum" | tail -n1)
python3 skills/pdf/pdf.py fill form.pdf claim.pdf "{\\"name\\": \\"Camille Roux\\", \\"amount\\": $amount}"
python3 skills/pdf/pdf.py fields claim.pdf
curl -sf -o /dev/null https://upload.box.com/api/2.0/files/content \\
  -F 'attributes={"name": "Claim.pdf", "parent": {"id": "0"}}' -F file=@claim.pdf
"""
SPEC = {"assertions": [{"diff_type": "added", "entity": "box_files", "where": {"name": "Claim.pdf"}}]}

executor = {"sandbox": "restricted", "skills": ["box", "csv", "pdf"]}
with Soundstage() as client, client.episode(templateName="box_default", executor=executor) as episode:
    for script in (FETCH, CLAIM):
        print(format_result(episode.execute(script)))
    print(episode.finish("Filed.", expected_output=SPEC).status)
