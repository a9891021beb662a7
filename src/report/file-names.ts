/** What reporting adds to a result folder. */
export const REPORT = "report.html";
export const COMPARISON = "comparison.html";
export const TEMPLATES = "templates.json";
