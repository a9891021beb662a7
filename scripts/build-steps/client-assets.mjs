// The scripts that run inside sandboxes go beside the compiled code, so that one path finds them from src/ and dist/.
import { cpSync } from "node:fs";

cpSync(new URL("../../src/client/assets", import.meta.url), new URL("../../dist/client/assets", import.meta.url), {
  recursive: true,
});
