import type { WireRequest } from "../../contract.js";

export const API_HOST = "api.box.com";
export const UPLOAD_HOST = "upload.box.com";
export const DOWNLOAD_HOST = "dl.boxcloud.com";
export const TOKEN_FIELDS = ["access_token", "refresh_token", "client_secret", "assertion", "subject_token", "token"];

/** Where a direct URL's path leads. All of Box's hosts are served below it, and `/2.0` may be left out. */
export function vendorUrl(directPath: string): URL {
  const path = directPath.replace(/^\/+/, "");
  if (/^(d\/|api\/2\.0\/internal_files\/)/.test(path)) return new URL(`https://${DOWNLOAD_HOST}/${path}`);
  if (path.startsWith("api/2.0/")) return new URL(`https://${UPLOAD_HOST}/${path}`);
  if (/^(s|v|shared)\//.test(path)) return new URL(`https://app.box.com/${path}`);
  return new URL(`https://${API_HOST}/${/^(2\.0|oauth2)\//.test(path) ? "" : "2.0/"}${path}`);
}

/** A URL that the client is to call next. */
export const urlOn = (host: string, path: string, { directBase }: WireRequest): string =>
  `${directBase ?? `https://${host}`}${path}`;

/** Hosts other than api.box.com have `/api` before the same paths. */
export const pathOf = ({ url }: WireRequest): string =>
  url.hostname === API_HOST ? url.pathname : url.pathname.replace(/^\/api(?=\/)/, "");
