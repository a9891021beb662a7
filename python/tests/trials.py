"""What every trainer's adapter must get right, and the scripted models that try it."""

from dataclasses import dataclass, field

from support import DRAW, GREETING, solvable_task, wait_until

ERROR = "error"
PING = "curl -sf https://slack.com/api/auth.test | cut -c1-10"


@dataclass
class Script:
    """A model that runs each command in turn, and then answers."""

    commands: list[str] = field(default_factory=list)
    answer: str = "Done."
    before_answer: object = None

    def turn(self, outputs):
        """("bash", command) or ("answer", text), given the outputs that it has been shown."""
        if outputs and self.commands[0] == PING:
            assert '{"ok":true' in outputs[0], outputs
        if len(outputs) < len(self.commands):
            return "bash", self.commands[len(outputs)]
        if self.before_answer:
            self.before_answer()
        return "answer", self.answer


class Trials:
    def __init__(self, server):
        self.server, self.client = server, server.client()
        self.task, solution, answer = solvable_task(self.client)
        self.right, self.idle = Script([PING, solution], answer), Script()
        question = {"assertions": [*GREETING["assertions"], {"answer": {"contains": "forty-two"}}]}
        test = {"prompt": "Say Hello, then answer.", "seed_template": "slack_default", **question}
        self.client.create_test_suite(name="own", tests=[test])

    def nothing_is_left(self):
        wait_until(lambda: not self.client.list_envs().environments)

    def run(self, play):
        """`play(settings, scripts)` plays one group on the first task, and gives each rollout's reward, or ERROR."""
        assert sorted(play(DRAW, [self.right, self.idle])) == [0, 1]
        self.nothing_is_left()
        runs = [run for run in self.client.list_results().results if run.graded]
        assert [run.testId for run in runs] == [self.task.id] * 2
        assert len({run.environmentId for run in runs}) == 2

        greet = ["curl -s https://slack.com/api/chat.postMessage -d channel=#general -d text=Hello"]
        assert sorted(play({"suite": "own"}, [Script(greet, "It is forty-two."), Script(greet, "No idea.")])) == [
            0.5,
            1,
        ]
        self.nothing_is_left()

        stopping = Script(self.right.commands, self.right.answer, self.server.close)
        assert play(DRAW, [stopping]) == [ERROR]
