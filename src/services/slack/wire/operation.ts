import type { Json } from "../../../store/tables.js";
import type { WireResponse } from "../../contract.js";
import { NotImplemented, SlackError } from "../errors.js";
import type { Context } from "../session.js";

interface Operation {
  readonly name: string;
  /** Puts the arguments in `call` as it reads them, so that a failed call is recorded with what was understood. */
  run(call: { arguments: Record<string, Json> }): Promise<WireResponse>;
  refuse(error: SlackError): WireResponse;
}

/** Runs one operation, all or nothing, and records it. */
export async function runOperation(context: Context, operation: Operation): Promise<WireResponse> {
  const call = { operation: operation.name, arguments: {} };
  try {
    const response = await context.atomically(() => operation.run(call));
    context.recordCall(call);
    return response;
  } catch (error) {
    if (!(error instanceof SlackError)) throw error;
    if (error instanceof NotImplemented)
      context.reportGap({ operation: operation.name, detail: `Not implemented: ${error.what}` });
    context.recordCall({ ...call, error: error.code });
    return operation.refuse(error);
  }
}
