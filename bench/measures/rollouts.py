"""The Python side of python.ts. Usage: rollouts.py URL SCALE. Prints pairs of lists of milliseconds, as JSON."""

import json
import math
import subprocess
import sys
import time
from collections.abc import Callable

from soundstage import Episode, Soundstage

TEST = "slack-bench/post-message"
CALLS = 15
CODE = "print(1)"
TEXT = "The office wifi will be down from 12:00 to 12:30."
# The call that does the task. The others cost what any call does before its own work begins.
POST = f"curl -sf https://slack.com/api/chat.postMessage -d channel=#general -d 'text={TEXT}'"


def interleave(rounds: int, *contenders: Callable[[], object]) -> list[list[float]]:
    """The first round warms up, and is not counted."""
    times: list[list[float]] = [[] for _ in contenders]
    for number in range(rounds + 1):
        for index in sorted(range(len(contenders)), reverse=bool(number % 2)):
            start = time.perf_counter()
            contenders[index]()
            times[index].append((time.perf_counter() - start) * 1000)
    return [each[1:] for each in times]


def run(episode: Episode, code: str, language: str) -> None:
    if (result := episode.execute(code, language))["status"] != "success":
        raise RuntimeError(result["stderr"])


def calls(client: Soundstage, rounds: int, code: str, language: str) -> list[list[float]]:
    with client.episode(TEST, executor={"sandbox": "restricted"}) as confined, client.episode(TEST) as local:
        return interleave(rounds, lambda: run(confined, code, language), lambda: run(local, code, language))


def rollout(client: Soundstage) -> None:
    with client.episode(TEST, executor={"sandbox": "restricted"}) as episode:
        for _ in range(CALLS - 1):
            run(episode, CODE, "python")
        run(episode, POST, "bash")
        if not (result := episode.finish("Done.")).passed:
            raise RuntimeError(result.failures)


def bare() -> None:
    for _ in range(CALLS):
        subprocess.run([sys.executable, "-c", CODE], stdout=subprocess.DEVNULL, check=True)


def main(url: str, scale: str) -> None:
    many, few = (math.ceil(count * float(scale)) for count in (100, 15))
    with Soundstage(base_url=url) as client:
        times = {
            "python": calls(client, many, CODE, "python"),
            "bash": calls(client, many, "echo 1", "bash"),
            "rollout": interleave(few, lambda: rollout(client), bare),
        }
    print(json.dumps(times))


if __name__ == "__main__":
    main(*sys.argv[1:])
