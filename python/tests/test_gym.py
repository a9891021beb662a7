import pytest

from soundstage import SoundstageError, ThrowawayServer
from soundstage.adapters import Tasks
from soundstage.adapters.gym import SoundstageEnv
from support import DRAW, solvable_task
from trials import ERROR, Trials


def play(settings, scripts):
    with SoundstageEnv(Tasks(**settings)) as env:
        return [play_one(env, script) for script in scripts]


def play_one(env, script):
    prompt, info = env.reset(seed=0)
    assert info["task_id"] not in prompt + info["instructions"]
    outputs, done = [], False
    while not done:
        kind, text = script.turn(outputs)
        try:
            output, reward, done, _, _ = env.step(f"Next:\n```bash\n{text}\n```" if kind == "bash" else text)
        except SoundstageError:
            return ERROR
        outputs.append(output)
    return reward


def test_the_trials(bubblewrap, monkeypatch):
    with ThrowawayServer() as server:
        monkeypatch.setenv("SOUNDSTAGE_API_KEY", server.api_key)
        Trials(server).run(lambda settings, scripts: play({**settings, "base_url": server.base_url}, scripts))


def test_an_episode_that_runs_out_of_steps_is_graded(bubblewrap, client, monkeypatch):
    monkeypatch.setenv("SOUNDSTAGE_API_KEY", client.api_key)
    task, solution, _ = solvable_task(client)
    with SoundstageEnv(Tasks(base_url=client.base_url, **DRAW), max_steps=2) as env:
        env.reset(options={"task_id": task.id})
        assert env.step({"code": "ls skills"}) == ("slack", 0, False, False, {})
        assert env.step({"code": solution})[1:4] == (1, False, True)
        with pytest.raises(RuntimeError, match="reset"):
            env.step("Done.")


@pytest.mark.parametrize(
    "settings",
    [{"suite": "slack-bench", "level": 2}, {"levle": 2}, {"seeds": ["mine"]}],
    ids=["level", "typo", "seeds"],
)
def test_a_setting_that_would_be_ignored_is_refused(client, settings):
    with pytest.raises(ValueError, match=r"level|levle|local server"):
        _ = Tasks(base_url=client.base_url, **settings).entries
