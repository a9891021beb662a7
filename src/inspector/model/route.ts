import { useEffect, useState } from "preact/hooks";

/** A place in the page. It lives in the URL's fragment, so links work from a file as well as from a server. */
export type Path = readonly (string | number)[];

export const href = (path: Path): string =>
  `#/${path.map((part) => encodeURIComponent(String(part).toWellFormed())).join("/")}`;

export function go(path: Path, how: "push" | "replace" = "push"): void {
  if (how === "replace") location.replace(href(path));
  else location.assign(href(path));
}

function currentPath(): string[] {
  try {
    return location.hash.slice(1).split("/").filter(Boolean).map(decodeURIComponent);
  } catch {
    return [];
  }
}

export function usePath(): string[] {
  const [path, setPath] = useState(currentPath);
  useEffect(() => {
    const follow = (): void => setPath(currentPath());
    addEventListener("hashchange", follow);
    follow();
    return () => removeEventListener("hashchange", follow);
  }, []);
  return path;
}

export function useTitle(title: string): void {
  useEffect(() => void (document.title = `${title} · Soundstage`), [title]);
}
