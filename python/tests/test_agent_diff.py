"""The published agent-diff package, unmodified, against a server that has a key."""

import agent_diff
import pytest
import requests

from support import GREETING, POST, output

pytestmark = pytest.mark.usefixtures("offline")

CREATE_ISSUE = """
import requests
def ask(query):
    return requests.post("https://api.linear.app/graphql", json={"query": query}).json()["data"]
team = ask("{ teams { nodes { id } } }")["teams"]["nodes"][0]["id"]
print(ask('mutation { issueCreate(input: {teamId: "%s", title: "Broken"}) { success } }' % team))
"""


@pytest.fixture
def theirs(client):
    return agent_diff.AgentDiff(base_url=client.base_url, api_key=client.api_key)


@pytest.mark.parametrize(
    ("kind", "code"),
    [
        (
            agent_diff.PythonExecutorProxy,
            "import requests\nrequests.post('https://slack.com/api/chat.postMessage',"
            " json={'channel': '#general', 'text': 'Hello'}, headers={'Authorization': 'Bearer xoxb-any'})",
        ),
        (
            agent_diff.BashExecutorProxy,
            "curl -s https://slack.com/api/chat.postMessage -H 'Authorization: Bearer xoxb-any'"
            """ -H 'Content-Type: application/json' -d '{"channel": "#general", "text": "Hello"}'""",
        ),
    ],
    ids=["python", "bash"],
)
def test_an_episode_with_its_executors(theirs, kind, code):
    env = theirs.init_env(templateService="slack", templateName="slack_default", impersonateUserId="U01AGENBOT9")
    run = theirs.start_run(envId=env.environmentId)
    executor = kind(env.environmentId, base_url=theirs.base_url, api_key=theirs.api_key)
    output(executor.execute(code))
    assert [row["message_text"] for row in theirs.diff_run(runId=run.runId).diff["inserts"]] == ["Hello"]
    assert theirs.evaluate_run(runId=run.runId, expectedOutput=GREETING).passed
    assert theirs.delete_env(envId=env.environmentId).status == "deleted"
    assert theirs.get_results_for_run(runId=run.runId).score == {"passed": 1, "total": 1, "percent": 100}


def test_linear_with_its_executor(theirs):
    env = theirs.init_env(templateService="linear", templateName="linear_default")
    run = theirs.start_run(envId=env.environmentId)
    executor = agent_diff.PythonExecutorProxy(env.environmentId, base_url=theirs.base_url, api_key=theirs.api_key)
    assert "True" in output(executor.execute(CREATE_ISSUE))
    inserts = theirs.diff_run(runId=run.runId).diff["inserts"]
    assert [row["title"] for row in inserts if row["__table__"] == "issues"] == ["Broken"]
    theirs.delete_env(env.environmentId)


def test_templates(theirs, env):
    made = theirs.create_template_from_environment(environmentId=env.environmentId, service="slack", name="theirs")
    [listed] = [template for template in theirs.list_templates().templates if template.name == made.templateName]
    assert theirs.get_template(listed.id).version == "v1"
    theirs.delete_env(theirs.init_env(templateId=listed.id).environmentId)


def test_suites(theirs, client):
    item = {"name": "Greet", "prompt": "Say Hello", "type": "actionEval", "expected_output": GREETING}
    item["environmentTemplate"] = "slack_default"
    suite = theirs.create_test_suite(name="Made by their client", description="", tests=[agent_diff.TestItem(**item)])
    test = theirs.create_test(suite.id, {**item, "name": "Greet again"})
    assert theirs.get_test(test.id).prompt == "Say Hello"
    assert len(theirs.get_test_suite(suite.id)["tests"]) == 2

    [built_in] = theirs.list_test_suites(name="Slack Bench").testSuites
    first = theirs.get_test_suite(built_in.id, expand=True).tests[0]
    env = theirs.init_env(testId=first.id)
    result = theirs.evaluate_run(runId=theirs.start_run(envId=env.environmentId, testId=first.id).runId)
    assert (result.status, result.passed) == ("failed", False)
    theirs.delete_env(env.environmentId)


def test_the_key_is_really_required(theirs, env):
    with pytest.raises(requests.HTTPError, match="401"):
        agent_diff.AgentDiff(base_url=theirs.base_url).list_templates()
    # Their executor sends the key with requests and curl, but not with urllib.
    executor = agent_diff.PythonExecutorProxy(env.environmentId, base_url=theirs.base_url, api_key=theirs.api_key)
    assert "401" in executor.execute(POST)["stderr"]


def test_its_executors_show_the_key_to_the_code(theirs, env):
    executor = agent_diff.PythonExecutorProxy(env.environmentId, base_url=theirs.base_url, api_key=theirs.api_key)
    assert output(executor.execute("print(auth_token)")) == theirs.api_key


def test_our_client_takes_its_request_objects(client):
    with client.init_env(agent_diff.InitEnvRequestBody(templateService="slack", templateName="slack_default")) as env:
        run = client.start_run(agent_diff.StartRunRequest(envId=env.environmentId))
        assert not client.evaluate_run(agent_diff.EndRunRequest(runId=run.runId, expectedOutput=GREETING)).passed
    assert client.list_test_suites(name="Slack Bench", visibility=agent_diff.Visibility.public).testSuites
