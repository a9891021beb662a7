import os
import re
import runpy
import subprocess
import sys
import tempfile

import pytest

from soundstage.executors import extract_code_blocks
from support import REPOSITORY, error_grade

EXAMPLES = REPOSITORY / "examples"


@pytest.fixture(autouse=True)
def settings(bubblewrap, client, monkeypatch):
    monkeypatch.setenv("SOUNDSTAGE_BASE_URL", client.base_url)
    monkeypatch.setenv("SOUNDSTAGE_API_KEY", client.api_key)
    monkeypatch.syspath_prepend(EXAMPLES)
    before = len(client.list_envs().environments)
    yield
    assert len(client.list_envs().environments) == before


@pytest.fixture
def run(monkeypatch, capsys):
    def run(name, *arguments):
        monkeypatch.setattr("sys.argv", [name, *map(str, arguments)])
        runpy.run_path(str(EXAMPLES / name), run_name="__main__")
        return capsys.readouterr().out

    return run


@pytest.fixture
def second_play_errs(client, monkeypatch):
    """The example's second sample of each test meets a fault of Soundstage's."""
    import episode
    import scripted_model

    play, error = episode.play, error_grade(client)

    def faulty(client, test_id, reply):
        return error if reply == scripted_model.generate(client.get_test(test_id), 1) else play(client, test_id, reply)

    monkeypatch.setattr(episode, "play", faulty)


def test_flow(run):
    assert run("flow.py") == "added to messages\npassed, with reward 1.0\n"


def test_evaluation_loop(run):
    assert run("evaluation_loop.py").endswith("3 of 3 passed; 0 not graded\n")


def saved(folder):
    from datasets import load_from_disk

    return [(row["label"], row["reward"] == 1) for row in load_from_disk(folder)]


def test_training_data(run, tmp_path):
    run("training_data.py", tmp_path)
    assert saved(tmp_path) == [(True, True), (False, False)] * 2


def test_training_data_leaves_out_errors(run, tmp_path, second_play_errs):
    run("training_data.py", tmp_path)
    assert saved(tmp_path) == [(True, True)] * 2


def test_grpo_reward(run):
    assert run("grpo_reward.py") == "[1.0, 0.0]\n"


def test_grpo_reward_gives_an_error_no_advantage_and_says_so(run, second_play_errs, caplog):
    assert run("grpo_reward.py") == "[1.0, 1.0]\n"
    assert "was not graded" in caplog.text


def test_grouped_rollout(run):
    rewards = re.findall(r"reward (\S+), advantage (\S+)", run("grouped_rollout.py"))
    assert rewards == [("1.00", "+0.25"), ("0.50", "-0.25")] * 2


def test_box_documents(run):
    printed = run("box_documents.py")
    for part in ("amount_eur: number, from 12 to 420", "Puffinway expense claim form", '"value": "523"'):
        assert part in printed
    assert printed.endswith("passed\n")


def test_ray():
    with tempfile.TemporaryDirectory() as folder:
        variables = {**os.environ, "RAY_TMPDIR": folder}
        printed = subprocess.check_output([sys.executable, EXAMPLES / "ray_rollouts.py"], env=variables, text=True)
    rollouts = re.findall(r"on worker (\d+): (.*)", printed)
    assert [reward == "1.0" for _, reward in rollouts] == [True, False] * 2
    assert "not graded" not in printed
    assert len({worker for worker, _ in rollouts}) == 2


@pytest.mark.parametrize("page", ["README.md", "docs/sdk-python.md", "docs/from-agent-diff.md", "docs/training.md"])
def test_the_code_in_the_manual_runs(page, client, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = [
        block.code for block in extract_code_blocks((REPOSITORY / page).read_text()) if block.language == "python"
    ]
    # TRL is in another virtual environment, where tests/adapters/test_trl.py makes the same calls.
    blocks = [code for code in blocks if "from trl import" not in code]
    assert blocks
    names = {}
    for code in blocks:
        exec(compile(code, page, "exec"), names)
    for test in [value for name, value in names.items() if name.startswith("test_")]:
        with client.init_env(*test.pytestmark[0].args, **test.pytestmark[0].kwargs) as env:
            test(client, env)
