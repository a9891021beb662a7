// These are run by other processes as they stand. They go beside the compiled code, so that one path finds them
// from src/ and from dist/.
import { cpSync } from "node:fs";

cpSync(new URL("../../src/capture/assets", import.meta.url), new URL("../../dist/capture/assets", import.meta.url), {
  recursive: true,
  filter: (path) => !path.endsWith("__pycache__"),
});
