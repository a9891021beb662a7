import { lazy } from "../services/kit/lazy.js";
import type { Suite, Test } from "../protocol/suite.js";
import type { Family } from "./family.js";
import type { Generator } from "./generator.js";
import { BENCHMARK, isTaskId } from "./id.js";

/** What a server has of generated tasks. The families are loaded on first use. */
export class Tasks {
  readonly generator: () => Promise<Generator>;
  private readonly benchmark = lazy(async () => (await this.generator()).benchmark());

  /** `further` are plug-ins' families. */
  constructor(further: readonly Family[] = []) {
    this.generator = lazy(async () => new (await import("./generator.js")).Generator(further));
  }

  async findTest(reference: string): Promise<Test | undefined> {
    return isTaskId(reference) ? (await this.generator()).test(reference) : undefined;
  }

  async findSuite(reference: string): Promise<Suite | undefined> {
    return reference === BENCHMARK ? this.benchmark() : undefined;
  }
}
