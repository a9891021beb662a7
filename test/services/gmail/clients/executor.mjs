import { PythonExecutorProxy, Soundstage } from "../../../../dist/index.js";

const [baseUrl, environmentId] = process.argv.slice(2);
const executor = new PythonExecutorProxy(environmentId, { client: new Soundstage({ baseUrl }), timeoutMs: 120_000 });
const { stdout, stderr } = await executor.execute(`
from google.oauth2.credentials import Credentials
from googleapiclient.discovery import build
print(build("gmail", "v1", credentials=Credentials("ya29.any")).users().getProfile(userId="me").execute()["emailAddress"])
`);
await executor.close();
console.log(stdout);
console.error(stderr);
