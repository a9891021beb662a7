import { invalidArgument } from "../errors.js";
import { filled, hexColor } from "../model/inputs.js";
import { archives, creates, list, one, onRow, updates, type Operations } from "../model/operation.js";
import { newSlugId } from "./planning/page.js";

const INPUTS = "name description icon color shared ownerId teamId filterData projectFilterData initiativeFilterData";
const RULES = { name: filled(255), color: hexColor };

export const queries: Operations = {
  customView: one("custom_views"),
  customViews: list("custom_views"),
  customViewHasSubscribers: onRow("custom_views", () => ({ hasSubscribers: false })),
};

export const mutations: Operations = {
  customViewCreate: creates("custom_views", { inputs: `id ${INPUTS}`, rules: RULES }, (values, session) => {
    const { id } = session.viewer;
    if ((values.ownerId ?? id) !== id) throw invalidArgument("ownerId", "must be the current user");
    return session.write.create("custom_views", {
      ...values,
      ownerId: id,
      creatorId: id,
      updatedById: id,
      slugId: newSlugId(session),
    });
  }),
  customViewUpdate: updates("custom_views", { inputs: INPUTS, rules: RULES }, (row, values, { write, viewer }) =>
    write.update("custom_views", row, values, { updatedById: viewer.id }),
  ),
  customViewDelete: archives("custom_views"),
};
