// Uploads, versions, searches, shares, downloads and restores with Box's Node SDK.
const { generateKeyPairSync } = require("node:crypto");
const { Readable } = require("node:stream");
const { buffer, text } = require("node:stream/consumers");
const { BoxClient, BoxJwtAuth, JwtConfig } = require("box-node-sdk");

const streamOf = (content) => Readable.from([Buffer.from(content)], { objectMode: false });

async function main() {
  const encrypted = { type: "pkcs8", format: "pem", cipher: "aes-256-cbc", passphrase: "words" };
  const privateKey = generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey.export(encrypted);
  const settings = { clientId: "id", clientSecret: "secret", jwtKeyId: "key", enterpriseId: "1" };
  const config = new JwtConfig({ ...settings, privateKey, privateKeyPassphrase: "words" });
  const client = new BoxClient({ auth: new BoxJwtAuth({ config }) });

  const folder = await client.folders.createFolder({ name: "From a client", parent: { id: "0" } });
  const attributes = { name: "Größe.txt", parent: { id: folder.id } };
  const [file] = (
    await client.uploads.uploadWithPreflightCheck({
      attributes: { ...attributes, size: 11 },
      file: streamOf("first draft"),
    })
  ).entries;
  await client.uploads.uploadFileVersion(file.id, { attributes: { name: file.name }, file: streamOf("kelpie é") });
  const [past] = (await client.fileVersions.getFileVersions(file.id)).entries;
  const clash = await client.uploads
    .uploadFile({ attributes, file: streamOf("again") })
    .catch((error) => error.responseInfo.body.code);

  const accessibleBy = { type: "user", login: "bob@example.com" };
  await client.userCollaborations.createCollaboration({
    item: { type: "folder", id: folder.id },
    accessibleBy,
    role: "viewer",
  });
  const { sharedLink } = await client.sharedLinksFiles.addShareLinkToFile(
    file.id,
    { sharedLink: { access: "company" } },
    { fields: "shared_link" },
  );
  await client.files.deleteFileById(file.id);
  const restored = await client.trashedFiles.restoreFileFromTrash(file.id);

  const noise = Buffer.alloc(20_000_000, Buffer.from([0, 255, 13, 10, 45]));
  const large = await client.chunkedUploads.uploadBigFile(streamOf(noise), "large.bin", noise.length, folder.id);
  const namesIn = ({ entries }) => entries.map(({ name }) => name);
  return {
    clash,
    found: namesIn(await client.search.searchForContent({ query: "kelpie" })),
    current: await text(await client.downloads.downloadFile(file.id)),
    past: await text(
      await client.downloads.downloadFile(file.id, {
        queryParams: { version: past.id },
        headers: { range: "bytes=0-4" },
      }),
    ),
    shared: (await client.sharedLinksFiles.findFileForSharedLink({}, { boxapi: `shared_link=${sharedLink.url}` })).name,
    seenByBob: namesIn(await client.withAsUserHeader("2").folders.getFolderItems("0")),
    restored: restored.itemStatus,
    largeIsWhole: noise.equals(await buffer(await client.downloads.downloadFile(large.id))),
  };
}

main().then((result) => console.log(JSON.stringify(result)));
