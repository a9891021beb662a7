import type { ServiceContext } from "../../contract.js";
import { forbidden } from "../errors.js";
import type { Session } from "../session.js";
import type { LinearTables } from "../tables/index.js";

/** The impersonated user becomes an app's when it is first used as one, so that any template can host an agent. */
export async function installAsApp({ bookkeeping }: ServiceContext<LinearTables>, id: string): Promise<void> {
  await bookkeeping.updateTable("users").set({ app: true }).where("id", "=", id).where("app", "=", false).execute();
}

export async function requireApp(session: Session): Promise<void> {
  const { viewer } = session;
  if (session.hasApiKey || (!viewer.app && viewer.scopes)) {
    throw forbidden("Only an agent app can do this, with its OAuth token. A personal API key cannot.");
  }
  if (viewer.app) return;
  await installAsApp(session.context, viewer.id);
  await session.refresh();
}
