export interface RunningServer extends AsyncDisposable {
  /** Of the management API. */
  readonly url: string;
  readonly proxyPort: number;
  readonly apiKey: string | undefined;
  /** Where the data is kept, in words. */
  readonly store: string;
  /** Lets requests in progress finish, then stops everything that was started. */
  close(): Promise<void>;
}
