"""Drives the mcp-atlassian server over stdio, as an agent's host would."""

import asyncio
import json
import os
import sys
import tempfile
from pathlib import Path

from mcp.client.stdio import stdio_client

from mcp import ClientSession, StdioServerParameters

SETTINGS = {
    "JIRA_URL": "https://puffinway.atlassian.net",
    "JIRA_USERNAME": "pip@puffinway.example",
    "JIRA_API_TOKEN": "ATATT-any",
    "TOOLSETS": "all",
    "FASTMCP_CHECK_FOR_UPDATES": "off",
}


async def main(folder):
    Path(folder, "models.txt").write_text("A or B")
    program = str(Path(sys.executable).with_name("mcp-atlassian"))
    server = StdioServerParameters(command=program, env={**os.environ, **SETTINGS}, cwd=folder)
    async with stdio_client(server) as streams, ClientSession(*streams) as session:
        await session.initialize()

        async def call(tool, **arguments):
            result = await session.call_tool(f"jira_{tool}", arguments)
            assert not result.isError, result.content
            return json.loads(result.content[0].text)

        async def create(kind, summary, **more):
            made = await call("create_issue", project_key="IT", issue_type=kind, summary=summary, **more)
            return made["issue"]["key"]

        found = await call("search", jql='summary ~ "fridge"')
        epic = await create("Epic", "New phones")
        key = await create("Story", "Choose a model", description="Under **300** pounds", assignee="Noor Haddad")
        await call("link_to_epic", issue_key=key, epic_key=epic)
        [board] = await call("get_agile_boards", project_key="IT")
        [sprint] = await call("get_sprints_from_board", board_id=board["id"], state="active")
        await call("add_issues_to_sprint", sprint_id=sprint["id"], issue_keys=key)
        [start] = [one for one in await call("get_transitions", issue_key=key) if one["name"] == "In Progress"]
        await call("transition_issue", issue_key=key, transition_id=str(start["id"]))
        await call("add_comment", issue_key=key, body="Started")
        await call("update_issue", issue_key=key, fields="{}", attachments="models.txt")
        assert "300" in (await call("get_issue", issue_key=key))["description"]
        # It downloads nothing here, since it follows no redirect to a host whose address is private.
        [file] = (await call("get_issue", issue_key=key, fields="attachment"))["attachments"]
        print(json.dumps([found["issues"][0]["key"], file["filename"]]))


with tempfile.TemporaryDirectory() as scratch:
    asyncio.run(main(scratch))
