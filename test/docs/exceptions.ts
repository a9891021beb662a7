export interface Exception {
  page: string;
  /** Picks out the blocks that are not run. */
  block?: RegExp;
  /** Picks out lines that are not run, where the rest of their block is. */
  line?: RegExp;
  reason: string;
}

/** What cannot run offline in an empty folder. Its `soundstage` commands and flags are still checked. */
export const EXCEPTIONS: Exception[] = [
  { page: "README.md", line: /^npm ci$/, reason: "Installs; CI starts with it" },
  {
    page: "docs/benchmarks.md",
    line: /^soundstage check testsuites/,
    reason: "Needs a clone and minutes; test/content proves the same graders",
  },
  {
    page: "docs/capture.md",
    block: /http:\/\/soundstage:8000/,
    reason: "Fragments for a container, with placeholders; test/capture and test/deploy run both scripts",
  },
  { page: "docs/deployment.md", block: /^docker /m, reason: "Needs a container engine" },
  { page: "docs/deployment.md", block: /^kubectl /m, reason: "Needs a cluster" },
  { page: "docs/evaluation.md", block: /OPENAI_BASE_URL/, reason: "Needs a model's endpoint" },
  { page: "docs/executors.md", block: /^debootstrap /, reason: "Needs the network and a container engine" },
  { page: "docs/executors.md", line: /--mode container/, reason: "Needs a container engine and an image" },
  {
    page: "docs/training.md",
    line: /^(pip install|vf-eval|inspect eval|python -m soundstage\S*|docker build|harbor run) /,
    reason: "Needs a framework and a model; python/tests/adapters runs each framework",
  },
  { page: "docs/sdk-python.md", block: /^pip install/, reason: "Installs; .ci/python does so" },
];
