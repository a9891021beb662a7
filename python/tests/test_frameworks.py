"""Each tool inside its framework, with a scripted model that reads a tool's output and finishes a graded task."""

import asyncio
import json

import pytest

from soundstage import (
    BashExecutorProxy,
    PythonExecutorProxy,
    SoundstageError,
    create_autogen_executor,
    create_langchain_tool,
    create_openai_tool,
    create_smolagents_tool,
)

TASK = "Post the number in the file `number` to #general."
SPEC = {
    "closed_world": True,
    "assertions": [{"diff_type": "added", "entity": "messages", "where": {"message_text": "4711"}}],
}


def next_code(transcript):
    """The script: make a mistake, see it, read the file, post what it held. None means that the work is done."""
    seen = str(transcript)
    if "POSTED" in seen:
        return None
    if "4711" in seen:
        post = "curl -sf https://slack.com/api/chat.postMessage -d channel=#general -d text=4711"
        return f"{post} >/dev/null && echo posted | tr a-z A-Z"
    return "cat number" if "No such file" in seen else "cat wrong"


@pytest.fixture
def shell(make):
    shell = make(BashExecutorProxy, skills=["slack"])
    shell.workspace.write_file("number", "4711")
    return shell


@pytest.fixture
def passed(client, env):
    run = client.start_run(env.environmentId)
    return lambda: client.evaluate_run(run.runId, expectedOutput=SPEC).passed


def run_openai_agent(tool):
    from agents import Agent, Model, ModelResponse, RunConfig, Runner, Usage
    from openai.types.responses import ResponseFunctionToolCall, ResponseOutputMessage, ResponseOutputText

    class Scripted(Model):
        async def get_response(self, system_instructions, input, model_settings, tools, *args, **kwargs):
            assert "- slack: " in tools[0].description
            if code := next_code([item.get("output") for item in input]):
                call = {"call_id": str(len(input)), "name": "execute_bash", "arguments": json.dumps({"code": code})}
                item = ResponseFunctionToolCall(type="function_call", **call)
            else:
                content = [ResponseOutputText(type="output_text", text="Done", annotations=[])]
                item = ResponseOutputMessage(
                    id="end", type="message", role="assistant", status="completed", content=content
                )
            return ModelResponse(output=[item], usage=Usage(), response_id=None)

        def stream_response(self, *args, **kwargs):
            raise NotImplementedError

    agent = Agent(name="worker", model=Scripted(), tools=[tool])
    return asyncio.run(Runner.run(agent, TASK, run_config=RunConfig(tracing_disabled=True)))


def test_openai_agents(shell, passed):
    assert run_openai_agent(create_openai_tool(shell)).final_output == "Done"
    assert passed()


def test_openai_agents_does_not_hand_our_fault_to_the_model(shell, client, env):
    client.delete_env(env.environmentId)
    with pytest.raises(Exception, match="not found") as caught:
        run_openai_agent(create_openai_tool(shell))
    assert isinstance(caught.value.__cause__ or caught.value, SoundstageError)


@pytest.mark.parametrize("awaited", [False, True])
def test_langchain(shell, passed, awaited):
    from langchain.agents import create_agent
    from langchain_core.language_models import BaseChatModel
    from langchain_core.messages import AIMessage
    from langchain_core.outputs import ChatGeneration, ChatResult

    class Scripted(BaseChatModel):
        @property
        def _llm_type(self):
            return "scripted"

        def bind_tools(self, tools, **kwargs):
            assert list(tools[0].args) == ["code"]
            return self

        def _generate(self, messages, *args, **kwargs):
            code = next_code([message.content for message in messages])
            calls = [{"id": str(len(messages)), "name": "execute_bash", "args": {"code": code}}] if code else []
            return ChatResult(generations=[ChatGeneration(message=AIMessage("" if code else "Done", tool_calls=calls))])

    agent = create_agent(Scripted(), [create_langchain_tool(shell)])
    task = {"messages": [("user", TASK)]}
    state = asyncio.run(agent.ainvoke(task)) if awaited else agent.invoke(task)
    assert state["messages"][-1].content == "Done"
    assert passed()


def test_smolagents(shell, passed):
    from smolagents import ChatMessage, Model, ToolCallingAgent

    class Scripted(Model):
        def generate(self, messages, **kwargs):
            code = next_code([message.content for message in messages[1:]])
            name, arguments = ("execute_bash", {"code": code}) if code else ("final_answer", {"answer": "Done"})
            call = {"id": str(len(messages)), "type": "function", "function": {"name": name, "arguments": arguments}}
            return ChatMessage.from_dict({"role": "assistant", "content": "", "tool_calls": [call]})

    agent = ToolCallingAgent([create_smolagents_tool(shell)], Scripted(), max_steps=5, verbosity_level=-1)
    assert agent.run(TASK) == "Done"
    assert passed()


@pytest.mark.filterwarnings("ignore:No approval function")
def test_autogen(shell, passed):
    from autogen_agentchat.agents import AssistantAgent, CodeExecutorAgent
    from autogen_agentchat.conditions import TextMentionTermination
    from autogen_agentchat.teams import RoundRobinGroupChat
    from autogen_core.models import ChatCompletionClient, CreateResult, RequestUsage

    class Scripted(ChatCompletionClient):
        model_info = capabilities = property(
            lambda _: {"vision": False, "function_calling": False, "family": "unknown"}
        )
        actual_usage = close = count_tokens = create_stream = remaining_tokens = total_usage = None

        async def create(self, messages, **kwargs):
            code = next_code([message.content for message in messages])
            content = f"```sh\n{code}\n```" if code else "Done"
            return CreateResult(finish_reason="stop", content=content, usage=RequestUsage(0, 0), cached=False)

    async def converse():
        async with create_autogen_executor(shell) as executor:
            agents = [AssistantAgent("writer", Scripted()), CodeExecutorAgent("runner", executor)]
            team = RoundRobinGroupChat(agents, termination_condition=TextMentionTermination("Done"), max_turns=9)
            return await team.run(task=TASK)

    assert asyncio.run(converse()).messages[-1].content == "Done"
    assert passed()


def test_autogen_can_cancel(shell):
    from autogen_core import CancellationToken
    from autogen_core.code_executor import CodeBlock

    async def cancel():
        token = CancellationToken()
        asyncio.get_running_loop().call_later(0.1, token.cancel)
        await create_autogen_executor(shell).execute_code_blocks([CodeBlock("sleep 900", "bash")], token)

    with pytest.raises(asyncio.CancelledError):
        asyncio.run(cancel())


def test_tools_are_named_after_their_language_unless_told_otherwise(make):
    python = make(PythonExecutorProxy)
    assert create_langchain_tool(python).name == "execute_python"
    tool = create_langchain_tool(python, name="run", description="Runs it.")
    assert (tool.name, tool.description, tool.invoke({"code": "pass"})) == (
        "run",
        "Runs it.",
        "Succeeded with no output.",
    )


def test_agent_diffs_usual_flow_with_only_the_import_changed(offline, client, monkeypatch):
    from soundstage import AgentDiff

    monkeypatch.setenv("AGENT_DIFF_BASE_URL", client.base_url)
    monkeypatch.setenv("AGENT_DIFF_API_KEY", client.api_key)
    theirs = AgentDiff()
    test = theirs.get_test("slack-bench/post-message")
    env = theirs.init_env(testId=test.id)
    run = theirs.start_run(envId=env.environmentId, testId=test.id)
    tool = create_langchain_tool(PythonExecutorProxy(env.environmentId, base_url=theirs.base_url))
    body = test.solution["calls"][-1]["body"]
    tool.invoke({"code": f"import requests\nrequests.post('https://slack.com/api/chat.postMessage', json={body!r})"})
    assert theirs.evaluate_run(runId=run.runId).passed
    assert theirs.get_results_for_run(runId=run.runId).score["percent"] == 100
    theirs.delete_env(envId=env.environmentId)
