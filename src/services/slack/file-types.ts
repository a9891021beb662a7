export interface FileType {
  readonly filetype: string;
  readonly mimetype: string;
  readonly label: string;
}

const OFFICE = "application/vnd.openxmlformats-officedocument";

/** Slack's name for a type, its label, its media type and its extensions. */
const TYPES: readonly (readonly [string, string, string, string])[] = [
  ["text", "Plain Text", "text/plain", "txt log text"],
  ["binary", "Binary", "application/octet-stream", "bin"],
  ["markdown", "Markdown (raw)", "text/plain", "md markdown"],
  ["csv", "CSV", "text/csv", "csv"],
  ["tsv", "TSV", "text/tab-separated-values", "tsv"],
  ["json", "JSON", "text/plain", "json"],
  ["yaml", "YAML", "text/plain", "yaml yml"],
  ["xml", "XML", "text/plain", "xml"],
  ["html", "HTML", "text/plain", "html htm"],
  ["css", "CSS", "text/plain", "css"],
  ["javascript", "JavaScript", "text/plain", "js mjs cjs"],
  ["typescript", "TypeScript", "text/plain", "ts"],
  ["python", "Python", "text/plain", "py"],
  ["go", "Go", "text/plain", "go"],
  ["rust", "Rust", "text/plain", "rs"],
  ["java", "Java", "text/plain", "java"],
  ["ruby", "Ruby", "text/plain", "rb"],
  ["shell", "Shell", "text/plain", "sh"],
  ["sql", "SQL", "text/plain", "sql"],
  ["diff", "Diff", "text/plain", "diff patch"],
  ["pdf", "PDF", "application/pdf", "pdf"],
  ["png", "PNG", "image/png", "png"],
  ["jpg", "JPEG", "image/jpeg", "jpg jpeg"],
  ["gif", "GIF", "image/gif", "gif"],
  ["svg", "SVG", "image/svg+xml", "svg"],
  ["mp3", "MP3", "audio/mpeg", "mp3"],
  ["mp4", "MPEG 4 Video", "video/mp4", "mp4"],
  ["zip", "Zip", "application/zip", "zip"],
  ["gzip", "GZip", "application/gzip", "gz"],
  ["docx", "Word Document", `${OFFICE}.wordprocessingml.document`, "docx"],
  ["xlsx", "Excel Spreadsheet", `${OFFICE}.spreadsheetml.sheet`, "xlsx"],
  ["pptx", "PowerPoint Presentation", `${OFFICE}.presentationml.presentation`, "pptx"],
];

export function fileTypeNamed(name: string): FileType {
  const [filetype, label, mimetype] = TYPES.find(([known]) => known === name) ?? [name, name, "text/plain"];
  return { filetype, label, mimetype };
}

export function fileTypeOf(fileName: string, encoding: string): FileType {
  const extension = fileName.includes(".") ? fileName.slice(fileName.lastIndexOf(".") + 1).toLowerCase() : "";
  const known = TYPES.find(([, , , extensions]) => extensions.split(" ").includes(extension));
  return fileTypeNamed(known?.[0] ?? (encoding === "utf8" ? "text" : "binary"));
}

export function bytesOf(file: { content: string; encoding: string }): Buffer {
  return Buffer.from(file.content, file.encoding === "base64" ? "base64" : "utf8");
}

const KINDS = new Map([
  ["all", /^/],
  ["snippets", /^text\//],
  ["images", /^image\//],
  ["audio", /^audio\//],
  ["videos", /^video\//],
  ["pdfs", /\/pdf$/],
  ["zips", /\/g?zip$/],
  ["documents", /wordprocessing/],
  ["spreadsheets", /spreadsheet|\/csv$/],
  ["presentations", /presentation/],
]);

/** For `files.list` and search's `type:`, which take a kind such as `images` or a type such as `png`. */
export function isOfKind(file: Pick<FileType, "filetype" | "mimetype">, kind: string): boolean {
  return KINDS.get(kind)?.test(file.mimetype) ?? file.filetype === kind;
}

/** Kinds that Slack has and of which there is no file here. */
const ABSENT_KINDS = ["spaces", "posts", "gdocs", "canvas", "canvases", "lists", "emails"];

export const isKind = (kind: string): boolean =>
  KINDS.has(kind) || ABSENT_KINDS.includes(kind) || TYPES.some(([known]) => known === kind);
