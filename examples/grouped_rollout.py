"""A group of rollouts from one shared prefix, with the advantage of each. Start `soundstage serve` first."""

import asyncio
from statistics import mean

from soundstage import AsyncSoundstage, BashExecutorProxy
from soundstage.models import Evaluation, Fork

# The task: open #launch, and say hello in it.
SPEC = {
    "assertions": [
        {"id": "channel", "diff_type": "added", "entity": "channels", "where": {"channel_name": "launch"}},
        {
            "diff_type": "added",
            "entity": "messages",
            "where": {"channel_id": {"ref": "channel.channel_id"}, "message_text": {"word": "hello"}},
            "expected_count": 1,
        },
    ]
}

# These stand for a model's first turn, and for four samples of its second.
PREFIX = "curl -s https://slack.com/api/conversations.create -d name=launch"
SAMPLES = [
    "curl -s https://slack.com/api/chat.postMessage -d channel=#launch -d text=Hello",
    "curl -s https://slack.com/api/chat.postMessage -d channel=#general -d text=Hello",
    "curl -s https://slack.com/api/chat.postMessage -d channel=#launch -d text=hello+everyone",
    "echo done",
]


async def act(client: AsyncSoundstage, environment_id: str, code: str) -> None:
    async with BashExecutorProxy(environment_id, client=client, sandbox="restricted") as shell:
        await shell.execute_async(code)


async def finish(client: AsyncSoundstage, fork: Fork, code: str) -> Evaluation:
    await act(client, fork.environmentId, code)
    # A fork has a run of its own, which covers the prefix too.
    return await client.evaluate_run(fork.runId, expectedOutput=SPEC)


async def main() -> None:
    async with (
        AsyncSoundstage() as client,
        await client.init_env("slack_default", clock="2026-03-16T09:00:00Z", randomSeed=1) as env,
    ):
        await client.start_run(env.environmentId)
        await act(client, env.environmentId, PREFIX)
        async with await client.fork_env(env.environmentId, count=len(SAMPLES)) as forks:
            results = await asyncio.gather(*(finish(client, *pair) for pair in zip(forks, SAMPLES, strict=True)))

    # A rollout with status "error" has no reward, and leaves the group.
    rewards = {sample: result.reward for sample, result in enumerate(results) if result.graded}
    for sample, reward in rewards.items():
        print(f"sample {sample}: reward {reward:.2f}, advantage {reward - mean(rewards.values()):+.2f}")


asyncio.run(main())
