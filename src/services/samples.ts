// The part of the service contract by which the contract suite tries a service.

/** Written as in a solution: `{{id.path}}` is a value in the reply to an earlier write. */
export interface SampleCall {
  readonly id?: string;
  /** POST by default. */
  readonly method?: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  readonly path: string;
  readonly headers?: Readonly<Record<string, string>>;
  readonly body?: unknown;
  readonly body_base64?: string;
}

/** Calls that succeed, with no token, as the default user of a template. */
export interface Samples {
  /** `<name>_default` by default. */
  readonly template?: string;
  /** Each changes no row and needs no earlier call. Lists are best, and one at least must show what `writes` did. */
  readonly reads: readonly SampleCall[];
  /** Played in order, and each changes a row. Add, change and remove; change a row of the template's too. */
  readonly writes: readonly SampleCall[];
  /** Set it if the API can neither change nor remove anything. */
  readonly onlyAdds?: boolean;
  /** Something that the vendor has and the replica lacks, if there is any. */
  readonly gap?: SampleCall;
}
