import type { Logger } from "pino";
import type { Environments } from "../environments/environments.js";
import type { Events } from "../environments/events/events.js";
import type { Templates } from "../environments/templates/templates.js";
import type { Grader } from "../grading/grade.js";
import type { Authority } from "../proxy/authority.js";
import type { Database } from "../store/database.js";
import type { SuiteCatalog } from "../suites/catalog.js";
import type { Registry } from "../services/registry.js";
import type { Tasks } from "../tasks/tasks.js";
import type { TemplateRequest } from "./template-request.js";

/** What the routes work with. */
export interface Platform {
  readonly database: Database;
  readonly registry: Registry;
  readonly templates: Templates;
  readonly environments: Environments;
  readonly events: Events;
  readonly suites: SuiteCatalog;
  readonly tasks: Tasks;
  readonly grader: Grader;
  readonly authority: Authority;
  readonly logger: Logger;
  readonly apiKey: string | undefined;
  /** `host:port` of the proxy, for a client that reached the API by `hostname`. */
  proxyAddress(hostname: string): string;
  /** Checks the body of a request to make a template, without holding up other work. */
  readTemplate(bytes: Buffer): Promise<TemplateRequest>;
  /** In Prometheus's text format. */
  metrics(): Promise<string>;
  /** True once shutdown has begun. */
  draining(): boolean;
}
