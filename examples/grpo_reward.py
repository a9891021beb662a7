"""A reward function for TRL: GRPOTrainer(reward_funcs=soundstage_reward, train_dataset=dataset, ...).

The dataset has the columns `prompt` and `test_id`. TRL passes each further column as a keyword argument.
"""

import logging
from concurrent.futures import ThreadPoolExecutor
from statistics import mean
from typing import Any

from episode import play
from scripted_model import generate, pick_tests

from soundstage import Soundstage

client = Soundstage()


def soundstage_reward(prompts: list[Any], completions: list[Any], test_id: list[str], **_: Any) -> list[float | None]:
    replies = [each if isinstance(each, str) else each[-1]["content"] for each in completions]
    with ThreadPoolExecutor(8) as pool:
        results = list(pool.map(lambda test, reply: play(client, test, reply), test_id, replies))

    rewards: list[float | None] = []
    for test, result in zip(test_id, results, strict=True):
        if result.graded:
            rewards.append(result.reward)
            continue
        # A trainer may sum None as 0, which would punish the model for our fault. The group's mean gives no
        # advantage either way, and neither does None for a whole group.
        logging.warning("Run %s was not graded, and gets no advantage: %s", result.runId, result.failures)
        group = [other.reward for each, other in zip(test_id, results, strict=True) if each == test and other.graded]
        rewards.append(mean(group) if group else None)
    return rewards


if __name__ == "__main__":
    [example] = pick_tests(client, "slack-bench", 1)
    samples = [[{"role": "assistant", "content": generate(example, sample)}] for sample in range(2)]
    print(soundstage_reward(prompts=[example.prompt] * 2, completions=samples, test_id=[example.id] * 2))
