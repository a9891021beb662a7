import { TOOLS } from "../support/toolchains.js";

export interface Setup {
  /** The page assumes `soundstage serve`. */
  server?: boolean;
  /** Other pages whose saved files this one refers to. */
  filesOf?: string[];
  /** Shell that supplies what the page leaves to its reader. */
  before?: string;
  /** Shell that checks what the page promises. */
  after?: string;
  /** What the output must hold, where a status of 0 says too little. */
  prints?: RegExp;
}

/** Stands in for the reader's agent. */
const agentAt = (path: string) => `cat >${path} <<'END' && chmod +x ${path}
#!/usr/bin/env python3
from urllib.request import urlopen
urlopen("https://slack.com/api/chat.postMessage", b"channel=%23general&text=Hello")
END`;

/** One test shows that a command works. A whole suite would take minutes. */
const oneTestOf = (suite: string) =>
  `export SOUNDSTAGE_FILTER=$(cd "$CHECKOUT" && node -p 'require("yaml").parse(fs.readFileSync("testsuites/${suite}.yaml", "utf8"), { merge: true, maxAliasCount: -1 }).tests[0].id')`;

const environmentIn = (variable: string) =>
  `${variable}=$(soundstage env create --template slack_default --json | node -p 'JSON.parse(fs.readFileSync(0)).environmentId')`;

const USED_ENVIRONMENT = `${environmentIn("ID")}\n${agentAt("agent.py")}\nsoundstage run --env "$ID" -- ./agent.py`;

const BOLT_APP = `cat >app.js <<'END'
const { App } = require(process.env.CHECKOUT + "/node_modules/@slack/bolt");
const { SLACK_BOT_TOKEN: token, SLACK_APP_TOKEN: appToken, SLACK_SIGNING_SECRET: signingSecret } = process.env;
const app = new App({ token, appToken, signingSecret, socketMode: Boolean(appToken) });
app.event("app_mention", ({ say }) => say("Present").then(() => process.exit()));
app.event("app_home_opened", ({ event, client }) => client.views.publish({ user_id: event.user,
  view: { type: "home", blocks: [{ type: "header", text: { type: "plain_text", text: "Welcome" } }] } }));
app.start(3000);
END`;

export const SETUPS: Record<string, Setup> = {
  "docs/services/github.md": { before: `export PATH="${TOOLS}/gh/bin:$PATH"`, prints: /Bulk upload of scans/ },
  "README.md": {
    before: oneTestOf("workplace-bench"),
    after: "test -s results/report.html",
    prints: /\+ slack\.messages.*1 added, 0 changed, 0 removed/s,
  },
  "docs/adding-a-service.md": {
    prints:
      /Pass rate: 100%.*"name":"Lamp".*ok malformed input.*"book":"birds".*"id":3,"subject":"No dial tone".*~ library\.books/s,
  },
  "docs/api.md": { server: true, prints: /"passed":\s*true/ },
  "docs/benchmarks.md": { before: `${agentAt("my-agent")}\n${oneTestOf("workplace-bench")}` },
  "docs/bots.md": { before: BOLT_APP, prints: /\+ slack\.views/ },
  "docs/capture.md": { before: agentAt("agent.py"), prints: /1 added.*1 added/s },
  "docs/deployment.md": { server: true },
  "docs/evaluation.md": {
    filesOf: ["docs/suites.md"],
    before: `${agentAt("my_agent.py")}
      soundstage eval testsuites/onboarding.yaml --solutions
      ${oneTestOf("slack-bench")}`,
  },
  "docs/executors.md": { server: true, before: `${environmentIn("ENV_ID")}\nmkdir work\n${agentAt("work/agent.py")}` },
  "docs/events.md": { before: BOLT_APP, prints: /"Present".*"Present"/s },
  "docs/inspector.md": {
    server: true,
    filesOf: ["docs/suites.md"],
    before: `${USED_ENVIRONMENT}
      soundstage eval testsuites/onboarding.yaml --server http://127.0.0.1:8000 --solutions --out results/monday
      cp -r results/monday results/tuesday`,
    after: "test -s results/tuesday/comparison.html",
  },
  "docs/tasks.md": {
    before: `${agentAt("agent.py")}\nexport SOUNDSTAGE_FILTER='*.escalate-root-blockers.4.*'`,
    prints: /Pass rate: 0%.*Pass rate: 0%.*triage-by-policy/s,
  },
  "docs/training.md": { server: true, before: USED_ENVIRONMENT },
};
