import { describe, expect, test } from "vitest";
import { lacksNamespaces } from "../../../support/namespace.js";
import { useStage } from "../../../support/stage.js";
import { lacks } from "../../../support/toolchains.js";
import { gh, playSteps, type Step } from "../shell.js";

const stage = useStage();

async function play(steps: readonly Step[]) {
  const env = await stage.environment({
    template: "github_default",
    clock: "2026-03-16T09:00:00Z",
    setup: {
      github: {
        tokens: ["priya-raghavan", "lighthouse[bot]"].map((user) => ({ token: `ghp_${user.slice(0, 5)}`, user })),
      },
    },
  });
  await playSteps(stage, env, steps);
  return env;
}

/** Asks for every field that the command lists. */
const withEveryField = (command: string) =>
  `gh ${command} --json "$(gh ${command} --json 2>&1 | tail -n +2 | xargs | tr ' ' ,)"`;

describe.skipIf(lacksNamespaces() || lacks("gh", gh))("gh and git", () => {
  test("take a change from a clone to a release", async () => {
    const env = await play([
      ["gh auth status", /account pip/],
      "gh repo clone puffinway/api && cd api",
      "git switch -c raise-cap && sed -i 's/= 9/= 24/' src/limits.js && git commit -qam 'Raise the cap'",
      "git push -u origin raise-cap",
      [
        "gh pr create --title 'Raise the cap' --body 'Fixes #2210' --label bug --reviewer priya-raghavan --assignee @me --milestone 'Cycle 12'",
        /pull\/2214/,
      ],
      ["! gh pr create --fill", /already exists/],
      ["gh pr status", /#2214 +Raise the cap/],
      ["gh pr diff", /^\+export const MAX_PASSENGERS = 24;$/m],
      ["! gh pr merge --squash", /base branch policy prohibits/],
      ["! gh pr review --approve", /Can not approve your own pull request/],
      ["GH_TOKEN=ghp_priya gh pr list --search review-requested:@me", /2214/],
      "GH_TOKEN=ghp_priya gh pr review 2214 --approve --body 'Looks right'",
      "GH_TOKEN=ghp_light gh api repos/{owner}/{repo}/check-runs -f name='CI / test' -f conclusion=success -f head_sha=$(git rev-parse HEAD)",
      ["gh pr checks --required", /^test\tpass/m],
      ["gh pr view", /reviewers:\tpriya-raghavan \(Approved\)/],
      "gh pr merge --squash --delete-branch",
      ["git branch --show-current && git log -1 --format=%s && git fsck --strict", /main\nRaise the cap \(#2214\)/],
      [
        "gh issue view 2210 --json state,closedByPullRequestsReferences --jq '[.state, .closedByPullRequestsReferences[0].number]'",
        /"CLOSED",2214/,
      ],
      "echo built >app.txt && gh release create v3.50.0 app.txt --generate-notes",
      ["gh release view", /asset:\tapp.txt[^]*Raise the cap by @pip/],
      ["gh release list", /Latest\tv3.50.0/],
      ["gh release download v3.50.0 --dir ../got && cat ../got/app.txt", /built/],
      ["git fetch -q --tags && git describe --tags", /^v3.50.0$/m],
      "gh release edit v3.50.0 --title Fifty && gh release upload v3.50.0 README.md && gh release delete-asset v3.50.0 app.txt -y",
      [withEveryField("release view"), /"name":"Fifty"/],
      withEveryField("release list"),
      "gh release delete v3.48.0 --cleanup-tag -y",
      ["gh pr revert 2214", /pull\/2215/],
      ["gh pr diff 2215", /^\+export const MAX_PASSENGERS = 9;$/m],
    ]);
    expect((await env.rows()).pull_requests!.find(({ number }) => number === 2214)).toMatchObject({
      state: "merged",
      labels: ["bug"],
      assignees: ["pip"],
      milestone: "Cycle 12",
      changed_paths: ["src/limits.js"],
    });
  });

  test("gh issue and gh label", () =>
    play([
      "export GH_REPO=puffinway/api",
      ["gh issue list", /^2211\tOPEN[^]*^2181\t/m],
      ["gh issue list --label bug --state all --assignee viktor-brandt", /^2170\tCLOSED[^\n]*\n$/],
      ["gh issue list --milestone 'Cycle 12' --author sam-adeyemi", /^2199\t[^\n]*\n$/],
      ["gh issue list --search 'passengers no:assignee'", /^2210\t[^\n]*\n$/],
      ["gh issue status", /mentioning you\n.*2210/],
      ["gh issue view 2210 --comments", /one minibus/],
      ["! gh issue view 9", /Could not resolve to an issue or pull request with the number of 9/],
      [withEveryField("issue view 2199"), /"content":"THUMBS_UP","users":\{"totalCount":2\}/],
      withEveryField("issue list"),
      "gh label create urgent --color ff0000 && gh label edit urgent --name now && gh label delete flaky --yes",
      ["gh label list --sort name", /^bug\t[^]*^now\t/m],
      "gh label clone puffinway/web",
      [
        "gh issue create --title 'Größe' --body Text --label now --assignee @me --milestone 'Cycle 12' --type Bug --parent 2210",
        /issues\/2214/,
      ],
      "gh issue edit 2214 --title Size --add-label bug --remove-label now --add-assignee noor-haddad --remove-assignee @me --remove-milestone",
      ["gh issue view 2214", /title:\tSize[^]*labels:\tbug\n[^]*assignees:\tnoor-haddad[^]*milestone:\t\n/],
      ["gh issue view 2210 --json subIssuesSummary", /"total":1/],
      "gh issue comment 2214 --body First && gh issue comment 2214 --edit-last --body Second",
      ["gh issue view 2214 --json comments --jq '.comments[].body'", /^Second\n$/],
      "gh issue comment 2214 --delete-last --yes",
      "gh issue close 2211 --duplicate-of 2210 && gh issue close 2184 --reason 'not planned' --comment Later",
      ["gh issue list --state closed --json stateReason --jq '.[].stateReason'", /DUPLICATE\nNOT_PLANNED/],
      "gh issue reopen 2184 && gh issue pin 2184 && gh issue unpin 2184",
      "gh issue lock 2184 --reason too_heated && gh issue unlock 2184",
      "gh issue develop 2181",
      ["gh issue develop --list 2181", /^2181-flaky-test-seat-hold/],
      ["gh issue transfer 2199 puffinway/web", /web\/issues\/1444/],
      ["gh issue view 1444 -R puffinway/web --comments", /We need the zone/],
      "gh issue delete 2214 --yes",
    ]));

  test("gh pr, gh run and gh workflow", () =>
    play([
      "gh repo clone puffinway/api -- -q && cd api",
      ["gh pr list", /^2213\t.*DRAFT[^]*^2207\t/m],
      ["gh pr list --state merged --author diego-ferreyra --base main", /^2208\t.*\n2203\t.*\n$/],
      [withEveryField("pr view 2207"), /"mergeStateStatus":"BLOCKED"/],
      withEveryField("pr list --state all"),
      ["gh pr view 2212 --comments", /Looks right/],
      ["! gh pr checks 2207", /^test\tfail/m],
      [withEveryField("pr checks 2212"), /"workflow":"CI"/],
      ["gh pr checkout 2207 && git log -1 --format=%s", /Bulk upload of scans/],
      "gh pr edit --title Scans --add-reviewer puffinway/backend,maya-okafor --remove-reviewer priya-raghavan --add-label bug --add-assignee @me",
      ["gh pr view --json reviewRequests,title", /maya-okafor.*puffinway\/backend.*"Scans"/],
      "gh pr comment --body Looking && gh pr review --request-changes --body 'Off by one'",
      ["gh pr view --json reviewDecision", /CHANGES_REQUESTED/],
      "gh pr update-branch 2207 && gh pr update-branch 2213 --rebase",
      "gh pr merge 2207 --auto --squash",
      ["gh pr view --json autoMergeRequest", /"mergeMethod":"SQUASH"/],
      "gh pr merge 2207 --disable-auto",
      "gh pr ready 2213 && gh pr ready 2213 --undo && gh pr lock 2213 && gh pr unlock 2213",
      "gh pr close 2213 --comment 'Not now' && gh pr reopen 2213 && gh pr close 2213 --delete-branch",
      "gh pr merge 2212 --rebase && gh pr merge 2207 --merge --admin",
      ["gh run list --status failure", /^completed\tfailure\t[^\n]*\n$/],
      "run=$(gh run list --branch bulk-scans --workflow CI --json databaseId --jq '.[0].databaseId')",
      ["gh run view $run", /X Run node --test[^]*Too many scans/],
      ["gh run view $run --log-failed", /not ok 2 - accepts a full batch/],
      withEveryField("run view $run"),
      ["gh run watch $run", /already completed with 'failure'/],
      ["! gh run download $run", /no valid artifacts/],
      "gh run rerun $run --failed && gh run cancel $run && gh run delete $run",
      ["gh workflow list", /^CI\tactive[^]*^Deploy\t/m],
      ["gh workflow view Deploy --yaml", /workflow_dispatch/],
      "gh workflow run Deploy -f environment=staging && gh workflow disable CI && gh workflow enable CI",
      ["gh run list --workflow Deploy", /^queued\t/],
    ]));

  test("gh repo, gh search and gh status", () =>
    play([
      ["gh repo list puffinway --no-archived --visibility private", /^puffinway\/api\t[^]*puffinway\/web/m],
      ["gh repo list puffinway --topic payments", /^puffinway\/payments\t[^\n]*\n$/],
      ["gh repo view puffinway/api", /Bookings, timetables and scans for Puffinway/],
      [withEveryField("repo view puffinway/api"), /"primaryLanguage":\{"name":"JavaScript"\}/],
      ["gh org list", /puffinway/],
      "gh repo fork puffinway/handbook --clone && cd handbook && gh repo set-default puffinway/handbook",
      "git switch -c typo && echo More >>README.md && git commit -qam 'Say more' && git push -u origin typo",
      ["gh pr create --fill --draft", /puffinway\/handbook\/pull\/1/],
      ["gh pr view --json isCrossRepository,headRepositoryOwner", /"login":"pip".*"isCrossRepository":true/],
      "gh pr ready && gh pr merge --merge && gh repo sync pip/handbook && cd",
      "git init -q tool && cd tool && echo hi >a.txt && git add . && git commit -qm Start",
      "gh repo create puffinway/tool --private --description Tools --source . --push",
      "gh repo edit --add-topic cli --template --delete-branch-on-merge && gh repo rename kit --yes && cd",
      "gh repo create copy --public --template puffinway/kit --clone",
      ["cat copy/a.txt", /^hi$/m],
      "gh repo create notes --public --add-readme && gh repo archive pip/notes --yes && gh repo unarchive pip/notes --yes",
      "gh repo delete pip/notes --yes",
      ["gh repo list --json name --jq '[.[].name] | sort'", /\["copy","handbook"\]/],
      [
        "gh search issues checkout --owner puffinway --state open --label accessibility",
        /^puffinway\/web\t1432\t[^\n]*\n$/,
      ],
      ["gh search prs --author maya-okafor --merged", /831[^]*812/],
      ["gh search repos --owner puffinway --language python", /^puffinway\/payments\t[^\n]*\n$/],
      ["gh search code PARTNER_BURST --repo puffinway/api", /src\/limits.js: export const PARTNER_BURST = 40/],
      ["gh search commits burst --owner puffinway", /Lower the burst limit/],
      ["gh api --paginate 'repos/puffinway/api/issues?state=all&per_page=4' --jq '.[].number' | wc -l", /^11$/m],
      ["gh status", /puffinway\/api#2210/],
    ]));
});
