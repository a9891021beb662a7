"""Samples a model and saves its graded replies with `datasets`: python training_data.py FOLDER."""

import sys

from datasets import Dataset
from episode import play
from scripted_model import generate, pick_tests

from soundstage import Soundstage

SAMPLES = 2

client = Soundstage()
rows = []
for test in pick_tests(client, "slack-bench", 2):
    for sample in range(SAMPLES):
        reply = generate(test, sample)
        result = play(client, test.id, reply)
        if not result.graded:
            print(f"Left out run {result.runId}, which was not graded: {result.failures}", file=sys.stderr)
            continue
        # `prompt`, `completion` and `label` are the columns that TRL reads as unpaired preferences.
        rows.append(
            {
                "prompt": [{"role": "user", "content": test.prompt}],
                "completion": [{"role": "assistant", "content": reply}],
                "label": result.passed,
                "reward": result.reward,
                "test_id": test.id,
                # The model used something real that the replica lacks, so a failure may not be its own.
                "met_gap": bool(result.gaps),
            }
        )

Dataset.from_list(rows).save_to_disk(sys.argv[1])
print(f"Saved {len(rows)} episodes, of which {sum(row['label'] for row in rows)} passed")
