import type { Json, Tables } from "../../store/tables.js";
import type { ServiceContext, WireResponse } from "../contract.js";
import { VendorError } from "./errors.js";

export interface OperationRun<Refusal extends VendorError> {
  readonly name: string;
  /** Puts the arguments in `call` as it reads them, so that a failed call is recorded with what was understood. */
  run(call: { arguments: Record<string, Json> }): Promise<WireResponse>;
  refuse(error: Refusal): WireResponse;
}

/** Runs one operation, all or nothing, and records it and any gap that it met. */
export async function runOperation<T extends Tables, Refusal extends VendorError = VendorError>(
  context: ServiceContext<T>,
  operation: OperationRun<Refusal>,
): Promise<WireResponse> {
  const call = { operation: operation.name, arguments: {} };
  try {
    const response = await context.atomically(() => operation.run(call));
    context.recordCall(call);
    return response;
  } catch (error) {
    if (!(error instanceof VendorError)) {
      // It may yet be refused for its cost, and then counts as tried.
      context.recordCall(call);
      throw error;
    }
    if (error.gap) context.reportGap({ operation: operation.name, detail: `Not implemented: ${error.gap}` });
    context.recordCall({ ...call, error: error.code });
    return operation.refuse(error as Refusal);
  }
}
