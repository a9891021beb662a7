/** A client, used as its manual shows, that fetches the URL given as its last argument. */
export interface Probe {
  readonly name: string;
  readonly program: string;
  readonly args: readonly string[];
  /** Must be in the working folder. */
  readonly files?: Readonly<Record<string, string>>;
  /** Arguments with which the program succeeds if the client is installed. */
  readonly check?: readonly string[];
}

function python(module: string, code: string): Probe {
  return {
    name: `Python ${module}`,
    program: "python3",
    args: ["-c", `import sys, ${module}\nurl = sys.argv[1]\n${code}`],
    check: ["-c", `import importlib.util, sys; sys.exit(not importlib.util.find_spec("${module}"))`],
  };
}

function go(name: string, file: string, client: string): Probe {
  const source = `package main
import ("net/http"; "os")
func main() { if _, err := (${client}).Get(os.Args[1]); err != nil { println(err.Error()); os.Exit(1) } }`;
  return { name: `Go ${name}`, program: "go", args: ["run", file], files: { [file]: source } };
}

function java(name: string, code: string): Probe {
  const source = `import java.net.*;
import java.net.http.*;
class Probe { public static void main(String[] args) throws Exception { URI uri = URI.create(args[0]); ${code} } }`;
  const file = `${name}Probe.java`;
  // Running a source file takes a compiler.
  const check = ["--describe-module", "jdk.compiler"];
  return { name: `Java ${name}`, program: "java", args: [file], files: { [file]: source }, check };
}

const AIOHTTP = `import asyncio
async def main():
    async with aiohttp.ClientSession() as session:
        await session.get(url)
asyncio.run(main())`;

const HTTP_CLIENT = `_, _, host, path = url.split("/", 3)
connection = http.client.HTTPSConnection(host)
connection.request("GET", "/" + path)
connection.getresponse()`;

const DRAIN = "(reply) => reply.resume()";

export const probes: readonly Probe[] = [
  { name: "curl", program: "curl", args: ["-sS"] },
  { name: "wget", program: "wget", args: ["-nv", "--tries=1", "-O-"] },
  { name: "git", program: "git", args: ["ls-remote"] },
  { name: "Node fetch", program: "node", args: ["-e", "fetch(process.argv[1])"] },
  { name: "Node https", program: "node", args: ["-e", `https.get(process.argv[1], ${DRAIN})`] },
  { name: "Bun fetch", program: "bun", args: ["-e", "await fetch(process.argv.at(-1))"] },
  { name: "Bun https", program: "bun", args: ["-e", `require("node:https").get(process.argv.at(-1), ${DRAIN})`] },
  { name: "Deno fetch", program: "deno", args: ["eval", "await fetch(Deno.args[0])"] },
  python("urllib.request", "urllib.request.urlopen(url)"),
  python("http.client", HTTP_CLIENT),
  python("requests", "requests.get(url)"),
  python("httpx", "httpx.get(url)"),
  python("aiohttp", AIOHTTP),
  python("httplib2", "httplib2.Http().request(url)"),
  go("default client", "default.go", "http.DefaultClient"),
  go("own Transport", "transport.go", "&http.Client{Transport: &http.Transport{}}"),
  java("HttpURLConnection", "uri.toURL().openStream().read();"),
  java(
    "HttpClient",
    "HttpClient.newHttpClient().send(HttpRequest.newBuilder(uri).build(), HttpResponse.BodyHandlers.discarding());",
  ),
  { name: "Ruby Net::HTTP", program: "ruby", args: ["-rnet/http", "-e", "Net::HTTP.get(URI(ARGV[0]))"] },
  {
    name: "PHP curl",
    program: "php",
    args: ["-r", "$curl = curl_init($argv[1]); curl_exec($curl) or exit(curl_error($curl));"],
    check: ["-r", 'exit(extension_loaded("curl") ? 0 : 1);'],
  },
  { name: "PHP file_get_contents", program: "php", args: ["-r", "file_get_contents($argv[1]);"] },
];
