"""The cases that test/client/executors/cases.test.ts runs against the TypeScript package."""

import json
import re

import pytest

from soundstage import BashExecutorProxy, PythonExecutorProxy, TypeScriptExecutorProxy
from soundstage.executors import Reject
from support import REPOSITORY

SHARED = json.loads((REPOSITORY / "test/fixtures/executor-cases.json").read_text())
KINDS = {kind.language: kind for kind in (BashExecutorProxy, PythonExecutorProxy, TypeScriptExecutorProxy)}
NAMES = {"timeoutSeconds": "timeout", "maxOutputBytes": "max_output_bytes"}


def test_the_default_time_limit(make):
    assert make(BashExecutorProxy).timeout == SHARED["defaultTimeoutSeconds"]


@pytest.mark.parametrize("case", SHARED["cases"], ids=lambda case: case["name"])
def test_case(bubblewrap, make, case):
    options = {NAMES.get(name, name): value for name, value in case["options"].items()}
    if word := options.pop("reject", None):
        options["approve"] = lambda proposal: word not in proposal.content or Reject("Not that.")
    if options.pop("hostTools", False):
        options["host_tools"] = {"double": lambda value: 2 * value}
    executor = make(KINDS[case["language"]], sandbox="restricted", **options)
    for step in case["steps"]:
        result = executor.execute(step["code"]) if "code" in step else executor.execute_markdown(step["markdown"])
        assert (result["exit_code"], result["status"]) == (
            step["exit_code"],
            "error" if step["exit_code"] else "success",
        )
        assert result["stdout"] == step.get("stdout", result["stdout"])
        assert re.search(step.get("stderr", ""), result["stderr"])
