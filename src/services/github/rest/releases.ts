import { z } from "zod";
import { storableText } from "../../../store/values.js";
import { contentTypeOf } from "../../kit/bodies.js";
import { fileReply, type Reply } from "../../kit/replies.js";
import { parameter } from "../../kit/rest/operation.js";
import { found, invalid } from "../errors.js";
import { isBinary } from "../git/lines.js";
import { numberIn } from "../ids.js";
import {
  type Asset,
  assetsOf,
  deleteRelease,
  latestRelease,
  openRelease,
  type Release,
  type ReleaseInput,
  releaseNotes,
  releasesOf,
  saveRelease,
} from "../model/releases.js";
import type { Repo } from "../model/repo.js";
import { renderAsset, renderRelease } from "../render/automation.js";
import { each, inRepo, optional, paged, short } from "./operation.js";

const TEXT_BYTES = 16_384;
const [text, flag] = [optional(short), optional(z.boolean())];
const fields = z.object({
  ...{ tag_name: text, target_commitish: text, name: text, body: optional(z.string()), draft: flag, prerelease: flag },
  make_latest: optional(z.union([z.enum(["true", "false", "legacy"]), z.boolean().transform(String)])),
});

const inputOf = ({
  tag_name,
  target_commitish,
  name,
  body,
  draft,
  prerelease,
}: z.output<typeof fields>): ReleaseInput => ({
  tag: tag_name,
  target: target_commitish || undefined,
  name,
  body,
  draft,
  prerelease,
});

async function openAsset(repo: Repo, id: string): Promise<[Release, Asset]> {
  const asset = found((await assetsOf(repo)).find((one) => one.id === numberIn(id)));
  return [await openRelease(repo, String(asset.release_id)), asset];
}

/** As GitHub does, turns what a name cannot hold into dots. */
async function assetName(repo: Repo, release: Release, wanted: string | undefined, own?: Asset): Promise<string> {
  const name = (wanted ?? "").replace(/[^\w.+@-]+/g, ".").replace(/^\.+|\.$/g, "");
  if (!name || name.length > 255) throw invalid("ReleaseAsset", "name", name ? "invalid" : "missing_field");
  if ((await assetsOf(repo, release)).some((other) => other.name === name && other.id !== own?.id))
    throw invalid("ReleaseAsset", "name", "already_exists");
  return name;
}

export const assetReply = async ({ session }: Repo, { content, name }: Asset): Promise<Reply> =>
  fileReply(await session.context.bytes.get(content), "application/octet-stream", name);

export const releases = [
  inRepo({
    name: "repos/list-releases",
    route: "GET /releases",
    run: async (input, repo) =>
      paged(
        input,
        await releasesOf(repo),
        each((release) => renderRelease(repo, release)),
      ),
  }),
  inRepo({
    name: "repos/get-release",
    route: "GET /releases/{release_id}",
    run: async ({ params }, repo) => renderRelease(repo, await openRelease(repo, params.release_id)),
  }),
  inRepo({
    name: "repos/get-latest-release",
    route: "GET /releases/latest",
    run: async (_input, repo) => renderRelease(repo, found(await latestRelease(repo))),
  }),
  inRepo({
    name: "repos/get-release-by-tag",
    route: "GET /releases/tags/{+tag}",
    run: async ({ params }, repo) =>
      renderRelease(repo, found((await releasesOf(repo)).find(({ tag, draft }) => tag === params.tag && !draft))),
  }),
  inRepo({
    name: "repos/create-release",
    route: "POST /releases",
    status: 201,
    body: fields.extend({ tag_name: short, generate_release_notes: flag }),
    async run({ body }, repo) {
      const input = inputOf(body);
      if (body.generate_release_notes) {
        input.name ||= body.tag_name;
        input.body = [body.body, await releaseNotes(repo, body.tag_name, input.target)].filter(Boolean).join("\n\n");
      }
      return renderRelease(repo, await saveRelease(repo, input, body.make_latest));
    },
  }),
  inRepo({
    name: "repos/update-release",
    route: "PATCH /releases/{release_id}",
    body: fields,
    run: async ({ params, body }, repo) =>
      renderRelease(
        repo,
        await saveRelease(repo, inputOf(body), body.make_latest, await openRelease(repo, params.release_id)),
      ),
  }),
  inRepo({
    name: "repos/delete-release",
    route: "DELETE /releases/{release_id}",
    run: async ({ params }, repo) => deleteRelease(repo, await openRelease(repo, params.release_id)),
  }),
  inRepo({
    name: "repos/generate-release-notes",
    route: "POST /releases/generate-notes",
    body: z.object({ tag_name: short, target_commitish: text, previous_tag_name: text }),
    differences: "`.github/release.yml` is not read",
    run: async ({ body }, repo) => ({
      name: body.tag_name,
      body: await releaseNotes(repo, body.tag_name, body.target_commitish || undefined, body.previous_tag_name),
    }),
  }),
  inRepo({
    name: "repos/list-release-assets",
    route: "GET /releases/{release_id}/assets",
    async run(input, repo) {
      const release = await openRelease(repo, input.params.release_id);
      return paged(
        input,
        await assetsOf(repo, release),
        each((asset) => renderAsset(repo, release, asset)),
      );
    },
  }),
  inRepo({
    name: "repos/upload-release-asset",
    route: "POST /releases/{release_id}/assets",
    status: 201,
    query: { name: parameter.text, label: parameter.text },
    async run({ params, query, request }, repo) {
      const { session } = repo;
      const [release, { body }] = [await openRelease(repo, params.release_id), request];
      repo.require("write");
      if (body.length === 0) throw invalid("ReleaseAsset", "size", "custom", "size must be greater than or equal to 1");
      const values = {
        ...{
          id: await session.nextId("release_assets"),
          repo: repo.name,
          release_id: release.id,
          name: await assetName(repo, release, query.name),
          label: query.label || null,
        },
        ...{
          content_type: contentTypeOf(request).type || undefined,
          size: body.length,
          content: await session.context.bytes.put(body),
        },
        ...{
          text: isBinary(body) ? null : storableText(body.toString("utf8", 0, TEXT_BYTES)),
          uploader: session.login,
          created_at: session.now,
        },
      };
      return renderAsset(
        repo,
        release,
        await repo.db.insertInto("release_assets").values(values).returningAll().executeTakeFirstOrThrow(),
      );
    },
  }),
  inRepo({
    name: "repos/get-release-asset",
    route: "GET /releases/assets/{asset_id}",
    async run({ params, request }, repo) {
      const [release, asset] = await openAsset(repo, params.asset_id);
      return request.headers.accept?.includes("application/octet-stream")
        ? assetReply(repo, asset)
        : renderAsset(repo, release, asset);
    },
  }),
  inRepo({
    name: "repos/update-release-asset",
    route: "PATCH /releases/assets/{asset_id}",
    body: z.object({ name: text, label: text }),
    ignores: ["state"],
    async run({ params, body }, repo) {
      const [release, asset] = await openAsset(repo, params.asset_id);
      repo.require("write");
      const columns = {
        name: await assetName(repo, release, body.name ?? asset.name, asset),
        label: body.label ?? asset.label,
      };
      await repo.db.updateTable("release_assets").set(columns).where("id", "=", asset.id).execute();
      return renderAsset(repo, release, { ...asset, ...columns });
    },
  }),
  inRepo({
    name: "repos/delete-release-asset",
    route: "DELETE /releases/assets/{asset_id}",
    async run({ params }, repo) {
      const [, { id }] = await openAsset(repo, params.asset_id);
      repo.require("write");
      await repo.db.deleteFrom("release_assets").where("id", "=", id).execute();
    },
  }),
];
