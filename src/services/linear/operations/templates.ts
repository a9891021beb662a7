import { z } from "zod";
import type { Json, Row } from "../../../store/tables.js";
import { isObject, parseJson } from "../../kit/bodies.js";
import { invalidArgument, notImplemented, refused } from "../errors.js";
import type { Args } from "../model/entity.js";
import { check, filled, hexColor, markdown, oneOf, priority, referred, upTo } from "../model/inputs.js";
import { archives, creates, names, one, updates, type Operation, type Operations } from "../model/operation.js";
import { columnKey } from "../model/order.js";
import { readPage } from "../model/pages.js";
import type { Session } from "../session.js";
import type { Stored } from "../tables/index.js";

const MOST_ISSUES = 50;
const MOST_LISTED = 10_000;
const UNSUPPORTED_TYPES = ["recurringIssue", "releaseNote", "loop"];
const INPUTS = "name description icon color sortOrder teamId templateData";
const RULES = { name: filled(255), color: hexColor, type: oneOf("issue", "project", "document", ...UNSUPPORTED_TYPES) };

const id = z.string().nullish();
const issueFields = z.object({
  title: upTo(512).nullish(),
  description: markdown.nullish(),
  priority: priority.int().nullish(),
  estimate: z.int().nullish(),
  ...{ teamId: id, stateId: id, assigneeId: id, delegateId: id, projectId: id, projectMilestoneId: id, cycleId: id },
  labelIds: z.array(z.string()).nullish(),
  subscriberIds: z.array(z.string()).nullish(),
});

type IssueData = z.output<typeof issueFields> & { children?: IssueData[] | null };

const issueData: z.ZodType<IssueData> = issueFields.extend({ children: z.lazy(() => z.array(issueData).nullish()) });

/** An issue to create, with those below it. */
export interface Applied {
  readonly input: Args;
  readonly children: readonly Applied[];
}

const sizeOf = ({ children }: IssueData): number => (children ?? []).reduce((sum, child) => sum + sizeOf(child), 1);

function issueDataIn(given: Json): IssueData {
  check("templateData", given, issueData);
  const data = issueData.parse(given);
  if (sizeOf(data) > MOST_ISSUES)
    throw invalidArgument("templateData", `must define no more than ${MOST_ISSUES} issues`);
  return data;
}

function dataIn(given: Json, type: string): Row {
  const refuse = (): never => {
    throw invalidArgument("templateData", "must be a JSON object");
  };
  const data = parseJson(typeof given === "string" ? given : JSON.stringify(given), refuse);
  if (!isObject(data)) return refuse();
  if (type === "issue") issueDataIn(data);
  return data;
}

function merged({ children, ...data }: IssueData, given: Args): Applied {
  const defaults = Object.fromEntries(Object.entries(data).filter(([, value]) => value != null)) as Args;
  const input = {
    ...defaults,
    ...given,
    labelIds: [...(data.labelIds ?? []), ...((given.labelIds ?? []) as string[])],
  } as Args;
  return { input, children: (children ?? []).map((child) => merged(child, { teamId: child.teamId ?? input.teamId })) };
}

async function chosenTemplate(
  session: Session,
  { templateId, useDefaultTemplate, teamId }: Args,
): Promise<Stored<"templates"> | null> {
  if (templateId != null && useDefaultTemplate)
    throw invalidArgument("useDefaultTemplate", "cannot be combined with templateId");
  if (templateId != null) return referred(session, "templates", "templateId", templateId as string);
  if (!useDefaultTemplate) return null;
  const team = await referred(session, "teams", "teamId", teamId as string);
  const isMember = await session.read.exists("team_memberships", { teamId: team.id, userId: session.viewer.id });
  const usual = isMember ? team.defaultTemplateForMembersId : team.defaultTemplateForNonMembersId;
  return usual === null ? null : session.read.load("templates", usual);
}

/** A template's labels, but for those in a single-select group from which another was chosen. */
async function unrivalled({ read }: Session, own: string[], chosen: string[]): Promise<string[]> {
  const labels = await read.where("issue_labels", { id: [...own, ...chosen] });
  const groupIds = labels.flatMap(({ id, parentId }) => (chosen.includes(id) ? (parentId ?? []) : []));
  const groups = await read.where("issue_labels", { id: groupIds });
  const taken = groups.filter(({ groupType }) => groupType !== "multiSelect").map(({ id }) => id);
  return own.filter((id) => labels.some((label) => label.id === id && !taken.includes(label.parentId ?? "")));
}

/** Given values win over the template's, but labels are merged. */
export async function applyTemplate(session: Session, input: Args): Promise<Applied> {
  const { lastAppliedTemplateId: recorded } = input;
  if (recorded != null) await referred(session, "templates", "lastAppliedTemplateId", recorded as string);
  const template = await chosenTemplate(session, input);
  if (!template) return { input, children: [] };
  if (template.type !== "issue") throw refused("The template is not one for issues.");
  await session.write.updateAll("templates", { id: template.id }, { lastAppliedAt: session.now });
  const data = issueDataIn(template.templateData);
  data.labelIds = await unrivalled(session, data.labelIds ?? [], (input.labelIds ?? []) as string[]);
  return merged(data, { ...input, lastAppliedTemplateId: template.id });
}

const all = (takes = ""): Operation => ({
  takes: names(takes),
  async run(args, { read }) {
    const keys = ["sortOrder", "name", "id"].map((column) => columnKey("templates", column, false));
    return (
      await readPage(read, { table: "templates", args, keys, size: args.first == null ? MOST_LISTED : undefined })
    ).nodes;
  },
});

export const queries: Operations = {
  template: one("templates"),
  templates: all(),
  templateSearch: all("filter first includeArchived"),
};

export const mutations: Operations = {
  templateCreate: creates("templates", { inputs: `id ${INPUTS}`, rules: RULES }, (values, { write, viewer }) => {
    if (UNSUPPORTED_TYPES.includes(values.type!)) throw notImplemented(`templates of the type ${values.type}`);
    const templateData = dataIn(values.templateData!, values.type!);
    return write.create("templates", { ...values, templateData, creatorId: viewer.id, lastUpdatedById: viewer.id });
  }),
  templateUpdate: updates("templates", { inputs: INPUTS, rules: RULES }, (row, values, { write, viewer }) => {
    const templateData = values.templateData === undefined ? undefined : dataIn(values.templateData, row.type);
    return write.update("templates", row, { ...values, templateData }, { lastUpdatedById: viewer.id });
  }),
  templateDelete: archives("templates"),
};
