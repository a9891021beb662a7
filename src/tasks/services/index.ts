import type { Company } from "../companies/company.js";
import { TASKS_VERSION } from "../id.js";
import { box } from "./box/seed.js";
import { calendar } from "./calendar/seed.js";
import type { CompanyService } from "./company-service.js";
import { github } from "./github/seed.js";
import { gmail } from "./gmail/seed.js";
import { jira } from "./jira/seed.js";
import { linear } from "./linear/seed.js";
import { slack } from "./slack/seed.js";

export const COMPANY_SERVICES: readonly CompanyService[] = [
  // In the order of the service registry.
  slack,
  linear,
  gmail,
  calendar,
  box,
  jira,
  github,
];

export const findCompanyService = (name: string): CompanyService | undefined =>
  COMPANY_SERVICES.find((service) => service.name === name);

export const templateName = (service: string, { slug }: Company): string => `${service}_task${TASKS_VERSION}_${slug}`;

export function seedOf(service: CompanyService, company: Company): Record<string, unknown> {
  const _description = `${company.name}, a generated company that ${company.trade.does}. All of it is fiction.`;
  return { _description, ...service.seedOf(company) };
}
