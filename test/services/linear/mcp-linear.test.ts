// A third party's MCP server, on an older SDK, captured in a network that has only loopback.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { expect, test } from "vitest";
import { fetchCapture } from "../../../src/capture/fetch.js";
import { launch } from "../../../src/capture/launch.js";
import { lacksNamespaces } from "../../support/namespace.js";
import { lacks, TOOLS } from "../../support/toolchains.js";
import { useWorkspace } from "./workspace.js";

const SERVER = join(TOOLS, "mcp-linear/node_modules/@tacticlaunch/mcp-linear/dist/index.js");

const open = useWorkspace();

test.skipIf(lacks("@tacticlaunch/mcp-linear", existsSync(SERVER)) || lacksNamespaces())(
  "mcp-linear does its main jobs",
  async () => {
    const { env, stage, ask } = await open();
    const command = [process.execPath, SERVER, "--token", "lin_api_any"];
    const { child, exited } = await launch(await fetchCapture(stage.client, env.id), command, {
      isolate: true,
      stdio: "pipe",
    });
    child.stderr!.resume();
    const lines = createInterface(child.stdout!)[Symbol.asyncIterator]();
    let id = 0;
    async function request(method: string, params: object) {
      child.stdin!.write(`${JSON.stringify({ jsonrpc: "2.0", id: ++id, method, params })}\n`);
      return JSON.parse((await lines.next()).value).result;
    }
    async function tool(name: string, input: object = {}) {
      const { isError, content } = await request("tools/call", { name: `linear_${name}`, arguments: input });
      expect.soft(isError, `${name}: ${content[0].text}`).toBeFalsy();
      return isError ? {} : JSON.parse(content[0].text);
    }
    const shows = async (text: string, name: string, input?: object) =>
      expect.soft(JSON.stringify(await tool(name, input)), name).toContain(text);

    try {
      await request("initialize", {
        protocolVersion: "2025-03-26",
        capabilities: {},
        clientInfo: { name: "test", version: "1" },
      });
      await shows("Ada Okafor", "getViewer");
      await shows("Acme", "getOrganization");
      await shows("Bo Lindqvist", "getUsers");
      await shows("Operations", "getTeams");
      await shows("In Progress", "getWorkflowStates", { teamId: "eng" });
      await shows("Infra", "getLabels");
      await shows("Rotate the keys", "getIssues");
      await shows("zebra", "getIssueById", { id: "ENG-1" });
      await shows("Login crashes", "searchIssues", { query: "Login", teamId: "eng" });
      await shows("Login crashes", "getNotifications");
      await shows("c2", "getActiveCycle", { teamId: "eng" });
      await shows("Atlas spec", "searchDocuments", { term: "tiles" });

      const issueId = (await tool("createIssue", { teamId: "eng", title: "From MCP", priority: 2 })).id;
      const projectId = (await tool("createProject", { name: "Comet", teamIds: ["eng"] })).id;
      const initiativeId = (await tool("createInitiative", { name: "Expand" })).id;
      await tool("updateIssue", { id: issueId, description: "Details" });
      await tool("assignIssue", { issueId, assigneeId: "bo" });
      await tool("addIssueLabel", { issueId, labelId: "bug" });
      await tool("createComment", { issueId, body: "Noted" });
      await tool("createIssueRelation", { issueId, relatedIssueId: "e1", type: "blocks" });
      await tool("convertIssueToSubtask", { issueId, parentIssueId: "e1" });
      await tool("addIssueToProject", { issueId, projectId });
      await tool("addIssueToCycle", { issueId, cycleId: "c2" });
      await tool("addAttachment", { issueId, title: "Log", url: "https://logs.example/2" });
      await tool("createMilestone", { projectId, name: "Alpha" });
      await tool("createProjectUpdate", { projectId, body: "Begun", health: "atRisk" });
      await tool("createDocument", { projectId, title: "Brief" });
      await tool("addProjectToInitiative", { initiativeId, projectId });
      await tool("addUserToTeam", { teamId: "ops", userId: "bo" });
      await tool("markAllNotificationsAsRead");
      await shows("Noted", "getComments", { issueId });
      await shows("From MCP", "getProjectIssues", { projectId });
      await shows("Comet", "getInitiativeProjects", { initiativeId });
      await shows("Ada Okafor", "getIssueHistory", { issueId });
      await tool("transferIssue", { issueId: "e3", teamId: "ops" });
      await tool("archiveIssue", { issueId: "o1" });

      const issue = await ask(
        `{ issue(id: "${issueId}") { description labelIds assignee { id } parent { id } cycle { id } project { health } } }`,
      );
      expect(issue).toEqual({
        description: "Details",
        labelIds: ["bug"],
        assignee: { id: "bo" },
        parent: { id: "e1" },
        cycle: { id: "c2" },
        project: { health: "atRisk" },
      });
      expect((await ask('{ team(id: "ops") { issues { nodes { title } } } }')).issues.nodes).toEqual([
        { title: "Write the runbook" },
      ]);
      expect((await env.requests()).flatMap(({ gaps }) => gaps)).toEqual([]);
    } finally {
      child.stdin!.end();
      child.kill();
      await exited;
    }
  },
);
