"""Grades a model on a suite. Start `soundstage serve` first."""

from episode import play
from scripted_model import generate, pick_tests

from soundstage import Soundstage

client = Soundstage()
results = []
for test in pick_tests(client, "slack-bench", 3):
    result = play(client, test.id, generate(test))
    results.append(result)
    print(f"{result.status:7} {test.key}", *result.failures, sep="\n        ")

# Status "error" is a fault in Soundstage, and says nothing about the model.
graded = [result for result in results if result.graded]
print(f"{sum(result.passed for result in graded)} of {len(graded)} passed; {len(results) - len(graded)} not graded")
