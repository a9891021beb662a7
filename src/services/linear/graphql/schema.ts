// Linear's whole schema, which the build derives from its SDK.
import { publishedSchema } from "../../kit/graphql/schema.js";
import { bindEntities } from "./bind-entities.js";
import { bindOperations } from "./bind-operations.js";
import { bindUndeclared } from "./bind-undeclared.js";
import { bindViews } from "./bind-views.js";
import { bindScalars } from "./scalars.js";

export const { schema, addDescriptions } = publishedSchema("linear");
bindScalars(schema);
bindEntities(schema);
bindViews(schema);
bindOperations(schema);
bindUndeclared(schema);
