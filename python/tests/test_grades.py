import json
import pickle

import pytest

from soundstage import UngradedError
from support import GREETING, error_grade, post

FAREWELL = {"diff_type": "added", "entity": "messages", "where": {"message_text": "Bye"}}


def test_a_score_compares_as_its_fraction_and_stays_a_dict(client, env):
    run = client.start_run(env.environmentId)

    def grade():
        return client.evaluate_run(run.runId, expectedOutput={"assertions": [*GREETING["assertions"], FAREWELL]})

    none = grade()
    post(client, env, "Hello")
    half = grade()
    post(client, env, "Bye")
    full = grade()

    grades = (none, half, full)
    assert [(each.passed, each.reward, float(each.score)) for each in grades] == [
        (False, 0, 0),
        (False, 0.5, 0.5),
        (True, 1, 1),
    ]
    assert [each.score == 1 for each in grades] == [False, False, True]
    assert [each.score != 1 for each in grades] == [True, True, False]
    assert [each.score >= 1.0 for each in grades] == [False, False, True]
    assert [bool(each.score) for each in grades] == [False, True, True]
    assert sorted([full.score, none.score, half.score]) == [0, 0.5, 1]
    assert half.score.percent == half["score"]["percent"] == 50
    assert json.loads(json.dumps(half.score)) == half.score == {"passed": 1, "total": 2, "percent": 50}
    assert pickle.loads(pickle.dumps(full)).score == 1


def test_collateral_damage_is_not_a_full_score(client, env):
    run = client.start_run(env.environmentId)
    post(client, env, "Hello")
    post(client, env, "Something else")
    result = client.evaluate_run(run.runId, expectedOutput={**GREETING, "closed_world": True})
    assert (result.passed, result.reward, result.score == 1) == (False, 0, False)
    assert result.unexpectedChanges[0].after["message_text"] == "Something else"


@pytest.mark.parametrize("name", ["passed", "score", "reward"])
def test_an_error_cannot_be_read_as_a_failure(client, name):
    result = error_grade(client)
    assert (result.status, result.graded) == ("error", False)
    saved = client.get_results_for_run(result.runId)
    listed = client.list_results(envId=saved.environmentId).results[0]
    for each in (result, saved, listed, pickle.loads(pickle.dumps(result))):
        with pytest.raises(UngradedError, match="its status is error"):
            getattr(each, name, 0)
    with pytest.raises(UngradedError):
        result.get(name, 0)
    assert result.model_dump()["reward"] is None
    assert "status='error'" in repr(result)


def test_a_run_that_is_not_graded_yet_has_no_reward(client, env):
    with pytest.raises(UngradedError, match="its status is running"):
        _ = client.get_results_for_run(client.start_run(env.environmentId).runId).reward
