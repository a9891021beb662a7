import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ForkDetails } from "../../protocol/episodes.js";
import { capital, shortId } from "../model/format.js";
import { useAction } from "../model/loading.js";
import { go } from "../model/route.js";
import { Notice } from "../ui/basics.js";
import { Dialog } from "../ui/frame.js";
import { Icon, type IconName } from "../ui/icon.js";
import { api, envPath } from "./api.js";
import { Connect } from "./connect.js";
import { FormDialog } from "./form-dialog.js";

/** `compact` is for a row of the list, where the buttons show only their icons. */
export function EnvironmentActions({ id, compact = false }: { id: string; compact?: boolean }): JSX.Element {
  const [dialog, setDialog] = useState<"connect" | "fork" | "reset" | "delete">();
  const forking = useAction();
  const close = (): void => setDialog(undefined);
  const button = (icon: IconName, label: string, onClick: () => void): JSX.Element => (
    <button
      class={compact ? "button quiet" : "button"}
      title={label}
      aria-label={label}
      onClick={onClick}
      disabled={forking.busy}
    >
      <Icon name={icon} />
      {!compact && label}
    </button>
  );
  function fork(): void {
    setDialog("fork");
    forking.run(async () => go(["env", (await api<ForkDetails>(`${envPath(id)}/fork`, "POST", {})).environmentId]));
  }
  const closeButton = (
    <div class="actions">
      <button class="button" onClick={close}>
        Close
      </button>
    </div>
  );
  return (
    <>
      {button("terminal", "Connect", () => setDialog("connect"))}
      {button("fork", "Fork", fork)}
      {button("reset", "Reset", () => setDialog("reset"))}
      {button("trash", "Delete", () => setDialog("delete"))}
      {dialog === "connect" && (
        <Dialog title="Connect an agent" onClose={close}>
          <Connect id={id} />
          {closeButton}
        </Dialog>
      )}
      {dialog === "fork" && forking.error && (
        <Dialog title="Could not fork" onClose={close}>
          <Notice>{capital(forking.error)}</Notice>
          {closeButton}
        </Dialog>
      )}
      {dialog === "reset" && (
        <FormDialog
          title={`Reset ${shortId(id)}?`}
          verb="Reset"
          tone="danger"
          onClose={close}
          onSubmit={() => api(`${envPath(id)}/reset`, "POST")}
        >
          <p class="muted">It goes back to its templates. Its changes and its requests are lost.</p>
        </FormDialog>
      )}
      {dialog === "delete" && (
        <FormDialog
          title={`Delete ${shortId(id)}?`}
          verb="Delete"
          tone="danger"
          onClose={close}
          onSubmit={() => api(envPath(id), "DELETE").then(() => go([]))}
        >
          <p class="muted">An agent that is using it is cut off. The results of its graded runs remain.</p>
        </FormDialog>
      )}
    </>
  );
}
