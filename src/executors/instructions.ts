import { listHostTools } from "./host-tools.js";
import { type SitePlan, SKILLS_FOLDER } from "./site.js";
import { describeSkills } from "./skills.js";

export function instructionsFor({ language, skills, options }: SitePlan): string {
  const tools = listHostTools(options.hostTools ?? {});
  return [
    `${language.summary} Call web APIs at their usual URLs; you are already signed in. ` +
      (options.stateful ? "Files and variables last between calls." : "Files last between calls; variables do not."),
    ...(tools.length > 0 ? [[`${language.hostToolUse}:`, ...tools].join("\n")] : []),
    ...(skills.length > 0 ? [describeSkills(skills, SKILLS_FOLDER)] : []),
  ].join("\n\n");
}
