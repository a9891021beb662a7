"""Spreads rollouts over Ray's workers. Start `soundstage serve` first.

This starts a Ray of its own on loopback. On a cluster, call ray.init("auto") instead, give SOUNDSTAGE_BASE_URL an
address that every node can reach, and install both of Soundstage's packages on each node.
"""

import os

# Ray reads these when it is imported. The second keeps it off this machine's other addresses.
os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"

import ray
from episode import play
from scripted_model import generate, pick_tests

from soundstage import Soundstage
from soundstage.models import Evaluation, Test

WORKERS = 2
SAMPLES = 2


@ray.remote(num_cpus=1)
class Worker:
    def __init__(self, client: Soundstage) -> None:
        # A client travels as its address and key, and opens connections of its own here.
        self.client = client

    def roll_out(self, test: Test, sample: int) -> tuple[int, Evaluation]:
        return os.getpid(), play(self.client, test.id, generate(test, sample))


def main() -> None:
    client = Soundstage()
    ray.init(
        "local",
        num_cpus=WORKERS,
        include_dashboard=False,
        object_store_memory=100 * 2**20,
        _node_ip_address="127.0.0.1",
    )
    workers = [Worker.remote(client) for _ in range(WORKERS)]
    jobs = [(test, sample) for test in pick_tests(client, "slack-bench", 2) for sample in range(SAMPLES)]
    pending = [workers[index % WORKERS].roll_out.remote(*job) for index, job in enumerate(jobs)]
    for (test, sample), (worker, result) in zip(jobs, ray.get(pending), strict=True):
        print(f"{test.key} sample {sample} on worker {worker}:", result.reward if result.graded else "not graded")
    ray.shutdown()


if __name__ == "__main__":
    main()
