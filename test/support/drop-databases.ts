import { afterAll } from "vitest";
import { dropDatabases } from "./database.js";

// Autovacuum would go on visiting each of them every few seconds, until the run ends.
afterAll(dropDatabases);
