import { everyRow, expression, type Entities } from "../model/entity.js";
import { bySlug, inVisibleTeam } from "./shared.js";

const organization = everyRow("organizations");

export const templates: Entities["templates"] = {
  type: "Template",
  archivedMeansDeleted: true,
  visible: inVisibleTeam(),
  relations: { organization },
  computed: {
    templateData: ({ templateData }) => JSON.stringify(templateData),
    content: ({ templateData: { description, content } }) =>
      [description, content].find((text) => typeof text === "string"),
  },
  constants: { hasFormFields: false },
};

/** Its lists of issues, projects and initiatives are in graphql/bind-views.ts. */
export const custom_views: Entities["custom_views"] = {
  type: "CustomView",
  archivedMeansDeleted: true,
  owned: (row, { viewer }) => `(${row}.shared OR ${row}."ownerId" = ${viewer})`,
  visible: inVisibleTeam(),
  otherKeys: [bySlug],
  relations: { organization },
  expressions: {
    modelName: expression(
      "text",
      (row) => `CASE WHEN ${row}."projectFilterData" IS NOT NULL THEN 'Project'
        WHEN ${row}."initiativeFilterData" IS NOT NULL THEN 'Initiative' ELSE 'Issue' END`,
    ),
  },
  computed: { creator: ({ creatorId, ownerId }, { read }) => read.get("users", creatorId ?? ownerId) },
  constants: { filters: {} },
  lacks: ["updates"],
  sorts: { name: "name", createdAt: "createdAt", updatedAt: "updatedAt" },
};
