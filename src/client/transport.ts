import { messageOf } from "../errors.js";

export interface SoundstageOptions {
  /** By default SOUNDSTAGE_BASE_URL, then AGENT_DIFF_BASE_URL, then http://127.0.0.1:8000. */
  readonly baseUrl?: string;
  /** By default SOUNDSTAGE_API_KEY, then AGENT_DIFF_API_KEY. */
  readonly apiKey?: string;
  /** For each request. By default two minutes, since a first environment has to be built. */
  readonly timeoutMs?: number;
}

/** The server refused a request, in which case `message` is its own, or could not be reached. */
export class SoundstageError extends Error {
  override readonly name = "SoundstageError";

  constructor(
    message: string,
    /** The HTTP status; undefined if there was no reply. */
    readonly status?: number,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export type Query = Readonly<Record<string, string | number | undefined>>;

const DEFAULT_BASE_URL = "http://127.0.0.1:8000";
const DEFAULT_TIMEOUT_MS = 120_000;

function detailOf(text: string, status: number): string {
  try {
    const { detail } = JSON.parse(text) as { detail?: unknown };
    if (typeof detail === "string") return detail;
  } catch {
    // Something other than Soundstage answered.
  }
  return `HTTP ${status}: ${text.slice(0, 200)}`;
}

export const keyInVariables = (): string | undefined =>
  process.env.SOUNDSTAGE_API_KEY || process.env.AGENT_DIFF_API_KEY || undefined;

/** HTTP to one server. */
export class Transport {
  readonly baseUrl: string;
  readonly #apiKey: string | undefined;
  readonly #timeoutMs: number;

  constructor({ baseUrl, apiKey, timeoutMs = DEFAULT_TIMEOUT_MS }: SoundstageOptions) {
    const { env } = process;
    this.baseUrl = (baseUrl || env.SOUNDSTAGE_BASE_URL || env.AGENT_DIFF_BASE_URL || DEFAULT_BASE_URL).replace(
      /\/+$/,
      "",
    );
    this.#apiKey = apiKey || keyInVariables();
    this.#timeoutMs = timeoutMs;
    if (!/^https?:\/\//.test(this.baseUrl) || !URL.canParse(this.baseUrl)) {
      throw new SoundstageError(`${JSON.stringify(this.baseUrl)} is not a server's URL, such as ${DEFAULT_BASE_URL}`);
    }
  }

  /** Any reply at all, with the key and the time limit applied. */
  async send(path: string, init: RequestInit = {}): Promise<{ status: number; headers: Headers; text: string }> {
    const headers = new Headers(init.headers);
    if (this.#apiKey !== undefined) headers.set("x-api-key", this.#apiKey);
    try {
      const response = await fetch(this.baseUrl + path, {
        signal: AbortSignal.timeout(this.#timeoutMs),
        ...init,
        headers,
      });
      return { status: response.status, headers: response.headers, text: await response.text() };
    } catch (error) {
      const message =
        error instanceof Error && error.name === "TimeoutError"
          ? `Soundstage at ${this.baseUrl} did not answer within ${this.#timeoutMs} ms`
          : `Cannot reach Soundstage at ${this.baseUrl} (${messageOf((error as Error).cause ?? error)}). Is \`soundstage serve\` running?`;
      throw new SoundstageError(message, undefined, { cause: error });
    }
  }

  async text(method: string, path: string, body?: unknown): Promise<string> {
    const json =
      body === undefined ? {} : { body: JSON.stringify(body), headers: { "content-type": "application/json" } };
    const { status, text } = await this.send(path, { method, ...json });
    if (status >= 300) throw new SoundstageError(detailOf(text, status), status);
    return text;
  }

  /** `path` follows /api/platform. */
  async call<Reply>(method: string, path: string, body?: unknown): Promise<Reply> {
    return JSON.parse(await this.text(method, `/api/platform${path}`, body)) as Reply;
  }

  get<Reply>(path: string, query: Query = {}): Promise<Reply> {
    const given = Object.entries(query).flatMap(([name, value]): [string, string][] =>
      value === undefined ? [] : [[name, String(value)]],
    );
    return this.call("GET", given.length > 0 ? `${path}?${new URLSearchParams(given).toString()}` : path);
  }
}
