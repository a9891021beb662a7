import type { ComponentChildren, JSX } from "preact";
import type { AssertionResult, Grade } from "../../grading/result.js";
import { capital, plural } from "../model/format.js";
import { useRecording } from "../model/recording.js";
import { Notice, Section, StatusMark } from "../ui/basics.js";
import { LongText } from "../ui/json.js";
import { ChangeCards } from "./changes.js";
import { RequestLinks } from "./links.js";

/** A sentence of the grader's, with names in place of the ids that it quotes. */
function Named({ text }: { text: string }): JSX.Element {
  const { worlds } = useRecording();
  const parts = text.split(/("[\w.-]{3,64}")/).map((part, index) => {
    const name = index % 2 === 1 && worlds.map((world) => world.nameOfId(part.slice(1, -1))).find(Boolean);
    return name ? (
      <span class="named" title={part}>
        {name}
      </span>
    ) : (
      part
    );
  });
  return <>{parts}</>;
}

function Assertion({ result, index }: { result: AssertionResult; index: number }): JSX.Element {
  const { passed, wanted, found, nearest } = result;
  const requests = [...new Set([...result.requests, ...(nearest?.requests ?? [])])].sort((a, b) => a - b);
  return (
    <article class="card assertion">
      <header>
        <StatusMark status={passed ? "passed" : "failed"} />
        <span class="name">{result.description ?? result.id ?? `Assertion ${index + 1}`}</span>
        <RequestLinks numbers={requests} />
      </header>
      <dl class="fields words">
        <div>
          <dt>Wanted</dt>
          <dd>
            <Named text={wanted} />
          </dd>
        </div>
        <div>
          <dt>Found</dt>
          <dd class={passed ? undefined : "bad"}>
            <Named text={found} />
          </dd>
        </div>
        {nearest && (
          <div>
            <dt>Nearest row</dt>
            <dd>
              {nearest.mismatches.map((one) => (
                <p>
                  <code>{one.column}</code> is <Named text={one.found} />
                  <span class="muted">, wanted </span>
                  <Named text={one.wanted.replace(/^= /, "")} />
                </p>
              ))}
            </dd>
          </div>
        )}
      </dl>
    </article>
  );
}

function Quote({ title, text }: { title: string; text: string | null | undefined }): JSX.Element {
  return (
    <Section title={title}>
      <p class="card quote prose">
        {text ? <LongText text={text.trim()} /> : <span class="faint">None was given.</span>}
      </p>
    </Section>
  );
}

interface GradeProps {
  grade: Grade;
  prompt: string | null | undefined;
  answer: string | null | undefined;
  children?: ComponentChildren;
}

export function GradeView({ grade, prompt, answer, children }: GradeProps): JSX.Element {
  const recording = useRecording();
  const unexpected = recording.changes.filter((change) => recording.unexpectedIn(change));
  const numbered = [...grade.assertions.entries()].sort(([, a], [, b]) => Number(a.passed) - Number(b.passed));
  const held = grade.assertions.filter(({ passed }) => passed).length;
  const brokeWorld = grade.failures.some((failure) => /^closed_(world|columns)/.test(failure));
  // No assertion or net change shows these.
  const otherFailures = grade.failures.filter((failure) => /^(closed_history|honest_answer)/.test(failure));
  const assertions = numbered.length > 0 && (
    <Section title="Assertions" aside={<span class="muted">{`${held} of ${numbered.length} held`}</span>}>
      <div class="stack">
        {numbered.map(([index, result]) => (
          <Assertion key={index} result={result} index={index} />
        ))}
      </div>
    </Section>
  );
  const consequence = brokeWorld ? "These fail the test" : "These do not count against this test";
  const surprises = unexpected.length > 0 && (
    <Section title={plural(unexpected.length, "unexpected change")} aside={<span class="muted">{consequence}</span>}>
      <ChangeCards changes={unexpected} />
    </Section>
  );
  return (
    <div class="page">
      {grade.status === "error" &&
        grade.failures.map((failure) => (
          <Notice tone="gap">
            <strong>Not graded</strong> {capital(failure)}
          </Notice>
        ))}
      <div class="columns">
        <Quote title="Prompt" text={prompt} />
        <Quote title="Answer" text={answer} />
      </div>
      {otherFailures.map((failure) => (
        <Notice tone="gap">
          <strong>This fails the test</strong> {failure}
        </Notice>
      ))}
      {held === numbered.length && brokeWorld ? [surprises, assertions] : [assertions, surprises]}
      {grade.gaps.length > 0 && (
        <Section title="What the replica lacks">
          <div class="stack">
            {grade.gaps.slice(0, 50).map(({ request, operation, detail }) => (
              <Notice tone="gap">
                <strong>{operation}</strong> {detail} <RequestLinks numbers={[request]} />
              </Notice>
            ))}
          </div>
        </Section>
      )}
      {children}
    </div>
  );
}
