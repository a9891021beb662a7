import type { JSX } from "preact";
import type { RequestEntry } from "../../protocol/episodes.js";
import type { LoggedMessage } from "../../environments/log/logged-request.js";
import { capital, duration, isObject, moment, plural } from "../model/format.js";
import { useRecording } from "../model/recording.js";
import { titleOf, troublesOf } from "../model/requests.js";
import type { World } from "../model/world.js";
import { labelOf } from "../services/views.js";
import { CopyButton, Fold, Notice, Section } from "../ui/basics.js";
import { JsonTree, LongText } from "../ui/json.js";
import { Bookkeeping, ChangeCards } from "./changes.js";

const typeOf = ({ headers }: LoggedMessage): string =>
  (headers["content-type"] ?? "").split(";")[0]!.trim().toLowerCase();

function jsonIn({ body }: LoggedMessage): unknown {
  try {
    return JSON.parse(body);
  } catch {
    return undefined;
  }
}

function parsed(message: LoggedMessage): unknown {
  const isForm = typeOf(message) === "application/x-www-form-urlencoded" && !/^\s*[{[]/.test(message.body);
  return isForm ? Object.fromEntries(new URLSearchParams(message.body)) : jsonIn(message);
}

/** Why a body of JSON was not read as such. Some services read it whatever its type, which their calls then show. */
function whyUnread({ request, calls, fault }: RequestEntry): string | undefined {
  if (!request || typeOf(request).includes("json") || (fault && calls.length === 0)) return undefined;
  const body = jsonIn(request);
  if (!isObject(body) || Object.keys(body).length === 0) return undefined;
  const understood = JSON.stringify(calls.map((call) => call.arguments));
  const wasRun = "query" in body && calls.some(({ error }) => error === undefined) && String(body.query).includes("{");
  const wasStored = calls.length > 0 && calls.every(({ error }) => !error) && !/^$|form|plain/.test(typeOf(request));
  if (wasRun || wasStored || Object.keys(body).some((name) => understood.includes(`${JSON.stringify(name)}:`)))
    return undefined;
  const type = typeOf(request);
  return `It was sent ${type ? `as ${type}` : "with no Content-Type"}, not as application/json.`;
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
  unread?: string | undefined;
}): JSX.Element {
  const { title, line, message, world, unread } = props;
  return (
    <Section title={title} aside={message.body !== "" && <CopyButton text={message.body} />}>
      <div class="stack">
        <p class="mono muted wrap">{line}</p>
        {unread && (
          <Notice tone="gap">
            <strong>This body was not read as JSON</strong> {unread}
          </Notice>
        )}
        {unread ? <Text text={message.body} /> : <Body message={message} world={world} />}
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
  const facts = [service && labelOf(service), actor && `as ${actor}`, moment(entry.at), duration(entry.durationMs)];
  const isLost = entry.fault === "lost_reply";
  const reply = (title: string): JSX.Element | null =>
    response && <Message title={title} line={`HTTP ${response.status}`} message={response} world={world} />;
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
      {entry.leniencies?.map(({ detail }) => (
        <Notice tone="gap">
          <strong>The vendor is stricter</strong> {capital(detail)}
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
      {request && (
        <Message
          title="Request"
          line={`${request.method} ${request.url}`}
          message={request}
          world={world}
          unread={whyUnread(entry)}
        />
      )}
      {request && (!response || isLost) && <Notice tone="fault">The connection was dropped without a reply.</Notice>}
      {isLost ? <Fold summary="The reply that was never delivered">{reply("Lost reply")}</Fold> : reply("Reply")}
    </section>
  );
}
