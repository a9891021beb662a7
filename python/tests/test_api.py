"""Every operation, through both clients, against a real server."""

import asyncio
import inspect
import re
from datetime import datetime, timedelta, timezone

import pytest

import soundstage as package
from soundstage import AsyncSoundstage, Soundstage, SoundstageError
from support import GREETING, post, posted

START = datetime(2026, 3, 16, 9, tzinfo=timezone.utc)
OTHER_NAMES = {("POST", "/api/platform/endRun")}


class Recording:
    """Either client behind one awaitable face, with the routes that it has called."""

    def __init__(self, client):
        self.client = client
        self.called = set()
        send = client._send
        client._send = lambda call: self.called.add((call.method, call.path)) or send(call)

    def __getattr__(self, name):
        async def call(*args, **kwargs):
            value = getattr(self.client, name)(*args, **kwargs)
            assert inspect.isawaitable(value) == isinstance(self.client, AsyncSoundstage)
            return await value if inspect.isawaitable(value) else value

        return call


async def tour_server(api):
    assert (await api.health()).version == package.__version__
    assert await api.ready()
    assert (await api.get_certificate()).startswith("-----BEGIN CERTIFICATE-----")
    assert "# TYPE" in await api.get_metrics()
    assert {"slack", "linear"} <= {service.name for service in (await api.list_services()).services}
    assert "tests" in (await api.get_json_schema("suite.schema.json"))["properties"]


async def tour_templates(api, name):
    assert "slack_default" in [template.name for template in (await api.list_templates()).templates]
    exported = await api.export_template("slack_base")
    made = await api.create_template(name, exported.seed, description="A copy")
    assert (await api.get_template(made.templateId)).description == "A copy"
    env = await api.init_env(templateId=made.templateId)
    again = await api.create_template_from_environment(env.environmentId, name=f"{name}_again")
    assert again.service == "slack"
    await api.delete_env(env.environmentId)
    assert (await api.warm_template(name, copies=2)).copies == 2
    for each in (name, again.templateId):
        assert (await api.delete_template(each)).status == "deleted"


async def tour_episode(api):
    env = await api.init_env("slack_default", clock=START, randomSeed=7)
    env_id = env.environmentId
    assert env_id in [each.environmentId for each in (await api.list_envs()).environments]
    assert (await api.get_capture(env_id))["proxyUrl"] == env.proxyUrl

    snapshot = await api.snapshot_env(env_id)
    reply = await api.call_service(env_id, "slack", "chat.postMessage", {"channel": "#general", "text": "Hello"})
    rows = (await api.get_rows(env_id, tables=["messages", "users"])).rows
    assert rows.keys() == {"messages", "users"}
    assert "Hello" in [row["message_text"] for row in rows["messages"]]
    step = {"as": env.services[0].impersonateUserId, "path": "chat.postMessage"}
    scripted = await api.add_script(env_id, [{**step, "body": {"channel": reply.json()["channel"], "text": "Hi"}}])
    assert scripted.requests[0].calls[0].operation == "chat.postMessage"
    assert (await api.advance_clock(env_id, to=START + timedelta(days=1))).now == START + timedelta(days=1)
    assert [row["message_text"] for row in (await api.diff_env(env_id, start=0, end=1)).diff["inserts"]] == ["Hello"]

    log = (await api.get_requests(env_id)).requests
    replayed = await api.replay(await api.get_env(env_id), log)
    assert (replayed.identical, replayed.difference) == (True, None)
    [fork] = await api.fork_env(env_id)
    await api.restore_env(env_id, snapshot.snapshotId)
    assert (await api.diff_env(env_id)).diff["inserts"] == []
    assert len((await api.diff_env(fork.environmentId)).diff["inserts"]) == 2
    assert (await api.extend_env(fork.environmentId, 86_400)).expiresAt > fork.expiresAt
    await api.reset_env(fork.environmentId)
    assert (await api.diff_env(fork.environmentId)).diff["inserts"] == []
    for each in (env_id, fork.environmentId):
        await api.delete_env(each)


async def tour_events(api):
    env = await api.init_env("slack_default")
    made = await api.subscribe(env.environmentId, events=["app_mention"])
    assert (made.service, made.url, made.events) == ("slack", None, ["app_mention"])
    assert (await api.get_env(env.environmentId)).subscriptions == [made]
    assert (await api.act(env.environmentId, "U02INGRIDHA", "say", {"text": "Hello"})).result["channel_id"][0] == "D"
    await api.call_service(env.environmentId, "slack", "auth.test")
    assert (await api.wait_for(env.environmentId, {"call": "auth.test"})).requests == [3]
    await api.unsubscribe(env.environmentId, made.subscriptionId)
    assert (await api.get_env(env.environmentId)).subscriptions == []
    await api.delete_env(env.environmentId)


async def tour_grading(api, name):
    item = {"name": "Greet", "prompt": "Say Hello", "expected_output": GREETING, "environmentTemplate": "slack_default"}
    suite = await api.create_test_suite(name=name, description="Greetings")
    first = await api.create_test(suite.id, item)
    await api.create_tests(suite.id, [{**item, "name": "Greet again"}])
    assert [each.id for each in (await api.list_test_suites(name=name)).testSuites] == [suite.id]
    assert [test.name for test in (await api.get_test_suite(name)).tests] == ["Greet", "Greet again"]
    assert (await api.get_test(f"{suite.slug}/{first.key}")).id == first.id

    env = await api.init_env(testId=first.id)
    run = await api.start_run(env.environmentId)
    await api.call_service(env.environmentId, "slack", "chat.postMessage", {"channel": "#general", "text": "Hello"})
    assert (await api.diff_run(run.runId)).diff["inserts"][0]["message_text"] == "Hello"
    assert len((await api.get_run_record(run.runId)).journal) == 1
    assert "prompt: Greet everyone" in (await api.draft_test(env.environmentId, prompt="Greet everyone")).yaml
    assert (await api.evaluate_run(run.runId, answer="Said it")).passed
    await api.delete_env(env.environmentId)
    assert (await api.get_results_for_run(run.runId)).answer == "Said it"
    assert "general" in [
        row["channel_name"] for row in (await api.get_starting_rows(run.runId)).rows["slack"]["channels"]
    ]
    assert (await api.list_results(testId=first.id, status="failed")).results == []
    assert [each.reward for each in (await api.list_results(testId=first.id)).results] == [1]


async def tour_tasks(api):
    family = next(each for each in await api.list_task_families() if not each.heldOut)
    tasks = await api.draw_tasks(count=2, seed=3, level=1, family=family.name)
    assert [(task.family, task.level) for task in tasks] == [(family.name, 1)] * 2
    assert (await api.get_test(tasks[0].id)).prompt == tasks[0].prompt


@pytest.mark.parametrize("kind", [Soundstage, AsyncSoundstage])
def test_every_route_in_the_description_has_a_working_method(client, kind):
    api = Recording(kind(base_url=client.base_url, api_key=client.api_key))

    async def tour():
        await tour_server(api)
        await tour_templates(api, f"copy_{kind.__name__}")
        await tour_episode(api)
        await tour_events(api)
        await tour_tasks(api)
        await tour_grading(api, f"Greetings by {kind.__name__}")
        description = await api.get_openapi()
        await api.close()
        return description

    paths = asyncio.run(tour())["paths"]
    routes = {(method.upper(), path) for path, methods in paths.items() for method in methods}

    def was_called(method, path):
        pattern = re.sub(r"\{\w+\}", "[^/]+", path)
        return any(used == method and re.fullmatch(pattern, target) for used, target in api.called)

    assert {route for route in routes if not was_called(*route)} == OTHER_NAMES


@pytest.mark.parametrize(
    ("path", "shape"),
    [
        ("initEnv", package.InitEnvRequestBody),
        ("startRun", package.StartRunRequest),
        ("diffRun", package.DiffRunRequest),
        ("evaluateRun", package.EndRunRequest),
        ("templates/from-environment", package.CreateTemplateFromEnvRequest),
        ("testSuites/{suite}/tests", package.CreateTestsRequest),
    ],
)
def test_requests_have_every_field_that_the_server_takes(client, path, shape):
    body = client.get_openapi()["paths"][f"/api/platform/{path}"]["post"]["requestBody"]
    assert body["content"]["application/json"]["schema"]["properties"].keys() <= shape.__annotations__.keys()


def test_the_request_log_is_read_across_pages(client, env, monkeypatch):
    monkeypatch.setattr("soundstage._client.environments._PAGE_SIZE", 2)
    for number in range(5):
        post(client, env, f"message {number}")
    assert [entry.number for entry in client.get_requests(env.environmentId).requests] == [1, 2, 3, 4, 5]
    assert [entry.number for entry in client.get_requests(env.environmentId, after=3).requests] == [4, 5]


def test_forks_share_the_past_and_are_deleted_together(client, env):
    client.start_run(env.environmentId)
    post(client, env, "Hello")
    with client.fork_env(env.environmentId, count=2) as (first, second):
        post(client, first, "Only here")
        assert (posted(client, first), posted(client, second)) == (["Hello", "Only here"], ["Hello"])
        assert client.evaluate_run(second.runId, expectedOutput=GREETING).passed
    for fork in (first, second):
        with pytest.raises(SoundstageError, match="not found"):
            client.get_env(fork.environmentId)


def test_a_vendors_failure_is_a_reply_and_is_not_retried(client):
    with client.init_env("slack_default", faults=[{"type": "server_error", "nth": 1, "status": 503}]) as env:
        assert client.call_service(env.environmentId, "slack", "auth.test", method="GET").status_code == 503
        assert client.get_env(env.environmentId).requestCount == 1


@pytest.mark.parametrize("path", ["../../../../platform/env", "x/%2e%2e/%2E%2E/y"])
def test_a_services_path_cannot_lead_to_the_management_api(client, env, path):
    with pytest.raises(ValueError, match="leaves the service"):
        client.call_service(env.environmentId, "slack", path, method="GET")
