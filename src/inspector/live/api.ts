const KEY = "soundstage.key";

/** Fired on the window when the server asks for a key. */
export const KEY_NEEDED = "soundstage-key-needed";

export class ApiError extends Error {
  /** A status of 0 means that the server could not be reached. */
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }

  get mayPass(): boolean {
    return this.status === 0 || this.status === 408 || this.status === 429 || this.status >= 500;
  }
}

/** The key lasts as long as the tab, and never goes into an address. */
export const saveKey = (key: string): void => sessionStorage.setItem(KEY, key);

export const hasKey = (): boolean => sessionStorage.getItem(KEY) !== null;

/** Relative to the page, so that the server may be mounted below a path. */
export const serverUrl = (): string => new URL(".", location.href).href.replace(/\/$/, "");

/** What a command needs in order to reach this server. */
export const serverFlag = (): string =>
  /^http:\/\/(localhost|127\.0\.0\.1):8000$/.test(serverUrl()) ? "" : ` --server ${serverUrl()}`;

export async function api<Reply>(path: string, method = "GET", body?: object): Promise<Reply> {
  const key = sessionStorage.getItem(KEY);
  const headers = { ...(key && { "x-api-key": key }), ...(body && { "content-type": "application/json" }) };
  const init = { method, headers, body: body && JSON.stringify(body), cache: "no-store" } as const;
  const response = await fetch(`${serverUrl()}/api/platform${path}`, init).catch(() => {
    throw new ApiError(0, "The server cannot be reached");
  });
  if (response.ok) {
    return (response.json() as Promise<Reply>).catch(() => {
      throw new ApiError(0, "The server's reply was cut short");
    });
  }
  if (response.status === 401) dispatchEvent(new Event(KEY_NEEDED));
  const { detail } = (await response.json().catch(() => ({}))) as { detail?: string };
  throw new ApiError(response.status, detail ?? `The server answered ${response.status}`);
}

export const envPath = (id: string): string => `/env/${encodeURIComponent(id)}`;

export const isGone = (error: unknown): boolean => error instanceof ApiError && [400, 404].includes(error.status);
