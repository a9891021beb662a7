/**
 * Hands back together, and in the order asked, the answers to all statements that were sent together. Resolvers then
 * run in the same order however the answers arrived, so batches have the same size and the same error comes first.
 */
export class Waves {
  private gathering: Promise<unknown>[] | undefined;
  private finished: Promise<unknown> = Promise.resolve();
  private closed = false;

  send<Result>(start: () => Promise<Result>): Promise<Result> {
    // What is still asked for after the reply is ready belongs to a branch that an error cut off.
    if (this.closed) return new Promise(() => {});
    if (!this.gathering) {
      const wave: Promise<unknown>[] = (this.gathering = []);
      this.finished = new Promise((resolve) => {
        setImmediate(() => {
          this.gathering = undefined;
          resolve(Promise.all(wave));
        });
      });
    }
    const answer = start();
    this.gathering.push(answer.catch(() => {}));
    return this.finished.then(() => answer);
  }

  /** Sends no more, and waits for what is on its way. */
  async close(): Promise<void> {
    this.closed = true;
    await this.finished;
  }
}
