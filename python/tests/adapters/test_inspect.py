from inspect_ai import eval as run_eval
from inspect_ai.model import ModelOutput, ModelUsage, get_model

from trials import ERROR


def test_the_trials(trials, tmp_path):
    def play(settings, scripts):
        waiting, playing = list(scripts), {}

        def reply(messages, tools, *_):
            assert "You work in Slack" in messages[0].text
            if messages[0].id not in playing:
                playing[messages[0].id] = waiting.pop()
            kind, text = playing[messages[0].id].turn([each.text for each in messages if each.role == "tool"])
            output = (
                ModelOutput.for_tool_call("scripted", tools[0].name, {"command": text})
                if kind == "bash"
                else ModelOutput.from_content("scripted", text)
            )
            output.usage = ModelUsage()
            return output

        # By the name that the package's entry point gives it.
        [log] = run_eval(
            "soundstage/tasks",
            task_args=settings,
            model=get_model("mockllm/model", custom_outputs=reply, memoize=False),
            epochs=len(scripts),
            fail_on_error=False,
            log_dir=str(tmp_path),
            display="none",
        )
        assert trials.server.api_key not in log.model_dump_json()
        assert all(bool(sample.error) != bool(sample.scores) for sample in log.samples)
        return [ERROR if sample.error else sample.scores["grade"].value["reward"] for sample in log.samples]

    trials.run(play)
