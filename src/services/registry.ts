import { Refusal } from "../errors.js";
import type { Table } from "../store/tables.js";
import { box } from "./box/manifest.js";
import { calendar } from "./calendar/manifest.js";
import type { Service } from "./contract.js";
import { github } from "./github/manifest.js";
import { gmail } from "./gmail/manifest.js";
import { jira } from "./jira/manifest.js";
import { linear } from "./linear/manifest.js";
import { Routes } from "./routing.js";
import { slack } from "./slack/manifest.js";

// A service only ever meets a context over its own tables, so the core can forget their types.
export const services = [slack, linear, gmail, calendar, box, jira, github] as unknown as readonly Service[];

/** The services that one server has. A plug-in's and a built-in one are alike in it. */
export class Registry {
  private readonly routes: Routes;

  constructor(readonly all: readonly Service[]) {
    this.routes = new Routes(all);
  }

  find(name: string): Service | undefined {
    return this.all.find((service) => service.name === name);
  }

  /** For a name that a caller gave. */
  require(name: string): Service {
    const service = this.find(name);
    if (service) return service;
    const known = this.all.map((one) => one.name).join(", ");
    throw new Refusal(400, `unknown service ${JSON.stringify(name)}; there are ${known}`);
  }

  /** For a name that was stored, perhaps by a server that had a plug-in which this one lacks. */
  get(name: string): Service {
    const service = this.find(name);
    if (service) return service;
    throw new ServiceAbsent(name);
  }

  table(service: string, name: string): Table {
    return this.get(service).tables[name]!;
  }

  /** The service that answers `url` for an environment that holds it. */
  at(url: URL): Service | undefined {
    return this.routes.serviceAt(url);
  }
}

export class ServiceAbsent extends Refusal {
  constructor(name: string) {
    super(409, `the service ${name} is not loaded; give its folder with --plugin`);
  }
}

export const builtIn = new Registry(services);
