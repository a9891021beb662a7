import type { ComponentChildren, JSX } from "preact";
import { useEffect, useErrorBoundary, useRef } from "preact/hooks";
import { count } from "../model/format.js";
import { href, type Path, usePath } from "../model/route.js";
import { Empty } from "./basics.js";
import { Icon, Logo } from "./icon.js";

const THEME = "soundstage.theme";

function setTheme(theme?: string): void {
  const root = document.documentElement;
  if (theme) root.dataset.theme = theme;
  try {
    if (theme) localStorage.setItem(THEME, theme);
    else root.dataset.theme = localStorage.getItem(THEME) ?? "";
  } catch {
    // A sandboxed frame has no storage, and the choice then lasts as long as the page.
  }
}

setTheme();

function toggleTheme(): void {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  setTheme((document.documentElement.dataset.theme || system) === "dark" ? "light" : "dark");
}

export interface Tab {
  readonly label: string;
  readonly path: Path;
  readonly current: boolean;
  readonly count?: number;
}

export function Tabs({
  label,
  tabs,
  look = "tabs",
}: {
  label: string;
  tabs: readonly Tab[];
  look?: string;
}): JSX.Element {
  return (
    <nav class={look} aria-label={label}>
      {tabs.map((tab) => (
        <a key={tab.label} href={href(tab.path)} aria-current={tab.current ? "page" : undefined}>
          {tab.label}
          {tab.count !== undefined && <span class="count">{count(tab.count)}</span>}
        </a>
      ))}
    </nav>
  );
}

/** Keeps the rest of the page usable when one view cannot show what it was given. */
export function Guarded({ children }: { children: ComponentChildren }): JSX.Element {
  const [error, reset] = useErrorBoundary() as [unknown, () => void];
  useEffect(reset, [href(usePath())]);
  if (!error) return <>{children}</>;
  return (
    <Empty title="This could not be shown">
      <p>{String(error)}</p>
    </Empty>
  );
}

export function Frame({ tabs, children }: { tabs: readonly Tab[]; children: ComponentChildren }): JSX.Element {
  return (
    <>
      <header class="top">
        <a class="brand" href={href([])}>
          <Logo />
          Soundstage
        </a>
        <Tabs label="Main" tabs={tabs} look="top-links" />
        <button class="button quiet" onClick={toggleTheme} aria-label="Switch between light and dark">
          <Icon name="theme" />
        </button>
      </header>
      <main>
        <Guarded>{children}</Guarded>
      </main>
    </>
  );
}

export function Heading(props: {
  title: ComponentChildren;
  facts?: readonly ComponentChildren[];
  children?: ComponentChildren;
}): JSX.Element {
  return (
    <div class="heading">
      <div>
        <h1>{props.title}</h1>
        <p class="facts">{props.facts?.map((fact) => fact && <span>{fact}</span>)}</p>
      </div>
      <div class="actions">{props.children}</div>
    </div>
  );
}

export function Dialog(props: { title: string; onClose(): void; children: ComponentChildren }): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    dialog.current!.showModal();
    return () => queueMicrotask(() => opener?.focus());
  }, []);
  return (
    <dialog ref={dialog} aria-label={props.title} onClose={props.onClose}>
      <h2>{props.title}</h2>
      {props.children}
    </dialog>
  );
}
