import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Grade } from "../../grading/result.js";
import { capital, count } from "../model/format.js";
import { mayPass } from "../model/loading.js";
import { href, type Path } from "../model/route.js";
import { Icon } from "./icon.js";

interface Parent {
  children?: ComponentChildren;
}

export function Badge({ tone = "", children }: Parent & { tone?: string }): JSX.Element {
  return <span class={`badge ${tone}`}>{children}</span>;
}

const STATUS_ICONS = { passed: "check", failed: "cross", error: "alert" } as const;

export function StatusMark({ status }: { status: Grade["status"] }): JSX.Element {
  return (
    <span class={`status-mark ${status}`} role="img" aria-label={status}>
      <Icon name={STATUS_ICONS[status]} />
    </span>
  );
}

export function StatusBadge({ status }: { status: Grade["status"] }): JSX.Element {
  return (
    <Badge tone={status === "error" ? "gap" : status}>
      <Icon name={STATUS_ICONS[status]} />
      {capital(status)}
    </Badge>
  );
}

export function Empty({ title, children }: Parent & { title: string }): JSX.Element {
  return (
    <div class="empty">
      <h2>{title}</h2>
      {children}
    </div>
  );
}

export function NotFound({ what, back }: { what: string; back: Path }): JSX.Element {
  return (
    <Empty title="Not found">
      <p>There is no such {what} here. It may have been deleted, or undone by a reset.</p>
      <a class="button" href={href(back)}>
        See what there is
      </a>
    </Empty>
  );
}

/** A load that failed. */
export const Failure = ({ error }: { error: Error }): JSX.Element => (
  <Notice>{`${capital(error.message)}${mayPass(error) ? ". Trying again…" : ""}`}</Notice>
);

export const Loading = (): JSX.Element => (
  <div class="empty loading" role="status">
    Loading…
  </div>
);

export function Notice({ tone = "error", children }: Parent & { tone?: string }): JSX.Element {
  return (
    <div class={`notice ${tone}`} role={tone === "error" ? "alert" : undefined}>
      {children}
    </div>
  );
}

export function Section({
  title,
  aside,
  children,
}: Parent & { title: string; aside?: ComponentChildren }): JSX.Element {
  return (
    <section class="section">
      <header>
        <h2>{title}</h2>
        {aside}
      </header>
      {children}
    </section>
  );
}

/** What is inside is not rendered until it is opened. */
export function Fold({ summary, children }: Parent & { summary: ComponentChildren }): JSX.Element {
  const [open, setOpen] = useState(false);
  return (
    <details class="fold" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <Icon name="right" />
        {summary}
      </summary>
      {open && children}
    </details>
  );
}

/** The start of a list that may be very long, and a button for more of it. */
export function useFirst<Item>(items: readonly Item[], step: number): [readonly Item[], JSX.Element | null] {
  const [limit, setLimit] = useState(step);
  const more = (
    <button class="more" onClick={() => setLimit(limit + step)}>
      Show more <span class="muted">({count(items.length - limit)} left)</span>
    </button>
  );
  return items.length > limit ? [items.slice(0, limit), more] : [items, null];
}

export function Choice<Value extends string>(props: {
  label: string;
  value: Value;
  options: readonly (readonly [value: Value, label: string, count?: number])[];
  onChange(value: NoInfer<Value>): void;
}): JSX.Element {
  return (
    <div class="segments" role="group" aria-label={props.label}>
      {props.options.map(([value, label, number]) => (
        <button key={value} aria-pressed={value === props.value} onClick={() => props.onChange(value)}>
          {label}
          {number !== undefined && <span class="count">{count(number)}</span>}
        </button>
      ))}
    </div>
  );
}

export function Search({
  label,
  value,
  onChange,
}: {
  label: string;
  value: string;
  onChange(value: string): void;
}): JSX.Element {
  return (
    <input
      type="search"
      placeholder={label}
      aria-label={label}
      value={value}
      onInput={(event) => onChange(event.currentTarget.value)}
    />
  );
}

async function copy(text: string): Promise<void> {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  // A page served over plain HTTP from another host has no clipboard API.
  const fill = (event: ClipboardEvent): void => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill, { once: true });
  if (!document.execCommand("copy")) throw new Error("The browser refused to copy");
}

export function CopyButton({ text }: { text: string }): JSX.Element {
  const [outcome, setOutcome] = useState<string>();
  useEffect(() => {
    const timer = setTimeout(() => setOutcome(undefined), 1500);
    return () => clearTimeout(timer);
  }, [outcome]);
  const onClick = (): Promise<void> =>
    copy(text).then(
      () => setOutcome("Copied"),
      () => setOutcome("Could not copy"),
    );
  return (
    <button type="button" class="button quiet" onClick={onClick} aria-live="polite">
      <Icon name={outcome === "Copied" ? "check" : "copy"} />
      {outcome ?? "Copy"}
    </button>
  );
}

export function Command({ text }: { text: string }): JSX.Element {
  return (
    <div class="command">
      <pre>{text}</pre>
      <CopyButton text={text} />
    </div>
  );
}

/** The only way in which text from a seed or an agent becomes a link. */
export function ExternalLink({ url, children }: Parent & { url: string }): JSX.Element {
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) return <span title={url}>{children}</span>;
  return (
    <a class="link" href={url} title={url} target="_blank" rel="noopener noreferrer">
      {children}
    </a>
  );
}

export function Avatar({ name, small = false }: { name: string; small?: boolean }): JSX.Element {
  const hue = [...name].reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)!) % 360, 7);
  const initials = name.split(/\s+/, 2).map(([first]) => first?.toUpperCase());
  return (
    <span class={small ? "avatar small" : "avatar"} style={{ "--hue": String(hue) }} title={name} aria-hidden="true">
      {initials}
    </span>
  );
}
