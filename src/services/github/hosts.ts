export const API_HOST = "api.github.com";

export const HOSTS = [
  API_HOST,
  "github.com",
  "uploads.github.com",
  "codeload.github.com",
  "raw.githubusercontent.com",
  "objects.githubusercontent.com",
];

/** A direct path is the API's, unless it starts with another host or is a git remote's. */
export function vendorUrl(directPath: string): URL {
  const path = (directPath.startsWith("/") ? directPath : `/${directPath}`).replace(
    /^\/api(\/v3\b|(?=\/graphql\b))/,
    "",
  );
  if (HOSTS.some((host) => path.startsWith(`/${host}/`))) return new URL(`https:/${path}`);
  const isGit = /^\/[^/]+\/[^/]+\/(info\/refs|git-(upload|receive)-pack)\b/.test(path);
  return new URL(`https://${isGit ? "github.com" : API_HOST}${path}`);
}
