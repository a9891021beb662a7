import type { Grade } from "../../grading/result.js";

/** What `check` has found wrong with one test. */
export class Findings {
  readonly problems: string[] = [];
  readonly warnings: string[] = [];

  /** Unless `isHeldToRigour`, a hole that only the keys of a rigorous spec close is a warning. */
  constructor(private readonly isHeldToRigour: boolean) {}

  hole(message: string): void {
    (this.isHeldToRigour ? this.problems : this.warnings).push(message);
  }

  mustFail(name: string, { status, failures }: Grade, advice?: string, isRigour = false): void {
    if (status === "error") this.problems.push(`${name} cannot be graded: ${failures.join("; ")}`);
    if (status !== "passed") return;
    const message = `${name} passes${advice ? `; ${advice}` : ""}`;
    if (isRigour) this.hole(message);
    else this.problems.push(message);
  }

  mustPass(name: string, { passed, failures }: Grade, advice: string): void {
    if (!passed) this.hole(`${name} is right, yet fails; ${advice}. The first failure: ${failures[0]}`);
  }
}
