"""Plays a model's reply in a new environment and grades it. The other examples build on this."""

import re

from soundstage import BashExecutorProxy, Soundstage
from soundstage.models import Evaluation


def play(client: Soundstage, test_id: str, reply: str) -> Evaluation:
    with client.init_env(testId=test_id) as env:
        run = client.start_run(env.environmentId)
        # A model's code is not to be trusted. The restricted sandbox needs Linux and bubblewrap.
        with BashExecutorProxy(env.environmentId, client=client, sandbox="restricted") as shell:
            shell.execute_markdown(reply)
        return client.evaluate_run(run.runId, answer=prose_of(reply))


def prose_of(reply: str) -> str:
    return re.sub(r"```.*?```", "", reply, flags=re.DOTALL).strip()
