import type { Company } from "../companies/company.js";
import type { Task } from "../task.js";

/** How a company is written into one service. */
export interface CompanyService {
  readonly name: string;
  /** Completes "You are signed in to ...", with whatever an agent needs to find the company there. */
  title(company: Company): string;
  seedOf(company: Company): Record<string, unknown>;
  /** Called once a task is built: adds its newcomers, and allows what merely looking around changes. */
  finish(task: Task): void;
}
