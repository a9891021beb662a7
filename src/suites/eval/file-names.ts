// The files of a result folder.
export const RESULTS = "results.jsonl";
export const SUMMARY = "summary.json";
export const JUNIT = "junit.xml";
/** Exists from an evaluation's start to its end, and says what it runs. */
export const UNFINISHED = "unfinished.json";

// What reporting adds.
export const REPORT = "report.html";
export const COMPARISON = "comparison.html";
export const TEMPLATES = "templates.json";
