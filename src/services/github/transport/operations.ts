// Git over HTTPS.
import { z } from "zod";
import { parameter } from "../../kit/rest/operation.js";
import { forbidden } from "../errors.js";
import { ZERO } from "../git/objects.js";
import { HEADS, refsOf } from "../model/refs.js";
import type { Repo } from "../model/repo.js";
import { inRepo, underRepository } from "../rest/operation.js";
import { FLUSH, gitReply, packet } from "./packets.js";
import { RECEIVE_CAPABILITIES, receivePack } from "./receive.js";
import { UPLOAD_CAPABILITIES, uploadPack } from "./upload.js";

export const PUSH = "transport/push";

function requirePush(repo: Repo): void {
  if (!repo.can("write")) throw forbidden(`Permission to ${repo.name}.git denied to ${repo.session.login}.`);
  repo.require("write");
}

async function advertised(repo: Repo, isPush: boolean): Promise<Buffer[]> {
  const refs = await refsOf(repo);
  const head = isPush ? undefined : refs.get(HEADS + repo.row.default_branch);
  const lines = [...refs.values()].flatMap(({ name, sha, commit }) => {
    if (isPush) return name.startsWith("refs/pull/") ? [] : `${sha} ${name}`;
    return sha === commit ? `${sha} ${name}` : [`${sha} ${name}`, `${commit} ${name}^{}`];
  });
  const [first = `${ZERO} capabilities^{}`, ...rest] = head ? [`${head.sha} HEAD`, ...lines] : lines;
  const capabilities = `${isPush ? RECEIVE_CAPABILITIES : UPLOAD_CAPABILITIES}${head ? ` symref=HEAD:${head.name}` : ""} object-format=sha1 agent=git/github`;
  return [`${first}\0${capabilities}`, ...rest].map((line) => packet(`${line}\n`));
}

export const transport = underRepository(
  [
    inRepo({
      name: "transport/list-refs",
      route: "GET /info/refs",
      query: { service: parameter.text },
      async run({ query: { service } }, repo) {
        if (service !== "git-upload-pack" && service !== "git-receive-pack")
          throw forbidden("Please upgrade your git client. GitHub.com no longer supports git over dumb-http.");
        if (service === "git-receive-pack") requirePush(repo);
        return gitReply(`${service}-advertisement`, [
          packet(`# service=${service}\n`),
          FLUSH,
          ...(await advertised(repo, service === "git-receive-pack")),
          FLUSH,
        ]);
      },
    }),
    inRepo({
      name: "transport/fetch",
      route: "POST /git-upload-pack",
      differences: "`--filter` is ignored, with git's warning",
      run: ({ request }, repo) => uploadPack(repo, request.body),
    }),
    inRepo({
      name: PUSH,
      route: "POST /git-receive-pack",
      // So that the refs are among the call's arguments.
      body: z.unknown(),
      async run({ request }, repo) {
        requirePush(repo);
        return receivePack(repo, request.body);
      },
    }),
  ],
  "/github.com",
);
