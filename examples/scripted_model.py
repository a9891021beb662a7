"""Stands in for a model, so that the examples run with no GPU and no API key. Replace `generate` with yours."""

import json
import shlex

from soundstage import Soundstage
from soundstage.models import Test

URLS = {"slack": "https://slack.com/api/", "linear": "https://api.linear.app/"}


def pick_tests(client: Soundstage, suite: str, count: int) -> list[Test]:
    """The first tests that the stand-in can do: those in which no call needs an earlier one's reply."""
    tests = [test for test in client.get_test_suite(suite).tests if test.solution and test.counterexamples]
    return [test for test in tests if "{{" not in json.dumps([test.solution, test.counterexamples[0]])][:count]


def generate(test: Test, sample: int = 0) -> str:
    """A reply in Markdown: the reference solution for an even sample, and a known mistake for an odd one."""
    attempt = test.counterexamples[0] if sample % 2 else test.solution
    assert attempt is not None
    commands = []
    for call in attempt.get("calls", []):
        url = URLS["linear" if call["path"] == "graphql" else "slack"] + call["path"]
        body = json.dumps(call.get("body", {}))
        commands.append(shlex.join(["curl", "-s", url, "-H", "Content-Type: application/json", "-d", body]))
    return "\n".join([attempt.get("answer") or "Done.", "", "```bash", *commands, "```"])
