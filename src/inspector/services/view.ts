import type { ComponentType } from "preact";
import type { Row } from "../../store/tables.js";
import type { Path } from "../model/route.js";
import type { World } from "../model/world.js";

export interface ViewProps {
  readonly world: World;
  /** The view's own address, and what follows it. */
  readonly base: Path;
  readonly path: readonly string[];
}

/** How a service is shown. With none of these it gets plain tables, and rows go by their `name` or `title`. */
export interface ServiceView {
  readonly View?: ComponentType<ViewProps>;
  /** What a person would call a row. */
  nameOf?(table: string, row: Row, world: World): string | undefined;
  /** Where in `View` a row can be seen. */
  pathOf?(table: string, row: Row, world: World): Path | undefined;
}
