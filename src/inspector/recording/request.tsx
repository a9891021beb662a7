import type { JSX } from "preact";
import type { RequestEntry } from "../../protocol/episodes.js";
import type { LoggedMessage } from "../../environments/log/logged-request.js";
import { capital, duration, isObject, moment, plural } from "../model/format.js";
import { useRecording } from "../model/recording.js";
import { titleOf, troublesOf } from "../model/requests.js";
import type { World } from "../model/world.js";
import { CopyButton, Fold, Notice, Section } from "../ui/basics.js";
import { JsonTree, LongText } from "../ui/json.js";
import { Bookkeeping, ChangeCards } from "./changes.js";

function parsed({ body, headers }: LoggedMessage): unknown {
  try {
    return JSON.parse(body);
  } catch {
    const isForm = headers["content-type"]?.includes("x-www-form-urlencoded");
    return isForm ? Object.fromEntries(new URLSearchParams(body)) : undefined;
  }
}

const Text = ({ text }: { text: string }): JSX.Element => (
  <pre class="code">
    <LongText text={text} limit={6000} />
  </pre>
);

function Body({ message, world }: { message: LoggedMessage; world: World | undefined }): JSX.Element | null {
  if (message.body === "") return null;
  if (message.encoding) return <p class="muted">{plural(atob(message.body).length, "byte")} that are not text</p>;
  const value = parsed(message);
  if (value === undefined) return <Text text={message.body} />;
  if (!isObject(value) || typeof value.query !== "string" || !value.query.includes("{")) {
    return <JsonTree value={value} world={world} />;
  }
  const { query, ...rest } = value;
  return (
    <>
      <Text text={query.trim()} />
      {Object.keys(rest).length > 0 && <JsonTree value={rest} world={world} />}
    </>
  );
}

function Message(props: {
  title: string;
  line: string;
  message: LoggedMessage;
  world: World | undefined;
}): JSX.Element {
  const { title, line, message, world } = props;
  return (
    <Section title={title} aside={message.body !== "" && <CopyButton text={message.body} />}>
      <div class="stack">
        <p class="mono muted wrap">{line}</p>
        <Body message={message} world={world} />
        <Fold summary={plural(Object.keys(message.headers).length, "header")}>
          <JsonTree value={message.headers} />
        </Fold>
      </div>
    </Section>
  );
}

export function RequestDetail({ entry }: { entry: RequestEntry }): JSX.Element {
  const recording = useRecording();
  const { request, response, instruction, service, actorId } = entry;
  const world = recording.world(service);
  const changes = recording.changesIn(entry);
  const actor = actorId && (world?.nameOfId(actorId) ?? actorId);
  const facts = [service && capital(service), actor && `as ${actor}`, moment(entry.at), duration(entry.durationMs)];
  return (
    <section class="detail" aria-label={`Request ${entry.number}`} tabIndex={0}>
      <header>
        <h2 class="mono wrap">
          <span class="muted">#{entry.number}</span> {titleOf(entry)}
        </h2>
        <p class="facts">{facts.map((fact) => fact && <span>{fact}</span>)}</p>
      </header>
      {troublesOf(entry).map(({ kind, label, explanation }) => (
        <Notice tone={kind}>
          <strong>{label}</strong> {explanation}
        </Notice>
      ))}
      {changes.length > 0 && (
        <Section title="Rows changed">
          <div class="stack">
            <ChangeCards changes={changes.filter(({ bookkeeping }) => !bookkeeping)} linked={false} />
            <Bookkeeping changes={changes} linked={false} />
          </div>
        </Section>
      )}
      {instruction && <JsonTree value={instruction} />}
      {request && <Message title="Request" line={`${request.method} ${request.url}`} message={request} world={world} />}
      {response && <Message title="Reply" line={`HTTP ${response.status}`} message={response} world={world} />}
      {request && !response && <Notice tone="fault">The connection was dropped without a reply.</Notice>}
    </section>
  );
}
