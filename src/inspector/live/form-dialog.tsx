import type { ComponentChildren, JSX } from "preact";
import { capital } from "../model/format.js";
import { useAction } from "../model/loading.js";
import { Notice } from "../ui/basics.js";
import { Dialog } from "../ui/frame.js";

interface FormDialogProps {
  title: string;
  verb: string;
  tone?: "primary" | "danger";
  onSubmit(form: FormData): Promise<unknown>;
  onClose(): void;
  children: ComponentChildren;
}

export function FormDialog({
  title,
  verb,
  tone = "primary",
  onSubmit,
  onClose,
  children,
}: FormDialogProps): JSX.Element {
  const action = useAction();
  function submit(event: SubmitEvent): void {
    event.preventDefault();
    const form = new FormData(event.currentTarget as HTMLFormElement);
    action.run(() => onSubmit(form).then(onClose));
  }
  return (
    <Dialog title={title} onClose={onClose}>
      <form class="stack loose" onSubmit={submit}>
        {children}
        {action.error && <Notice>{capital(action.error)}</Notice>}
        <div class="actions">
          <button type="button" class="button" onClick={onClose}>
            Cancel
          </button>
          <button class={`button ${tone}`} disabled={action.busy}>
            {verb}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
