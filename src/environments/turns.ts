import { type Database, prepared, type Transaction } from "../store/database.js";
import { type Environment, ENVIRONMENT_COLUMNS, EnvironmentMissing } from "./environment.js";
import { fireTimers } from "./timers.js";
import { Turn } from "./turn.js";

const LOCK = prepared(`
  SELECT ${ENVIRONMENT_COLUMNS} FROM soundstage.environments
  WHERE id = $1 AND expires_at > clock_timestamp() FOR UPDATE`);

export interface TurnOptions {
  /** Whether this counts as use, and so puts off expiry. */
  readonly used?: boolean;
  /** Stands in for real time, in a replay. */
  readonly realTime?: number;
}

/** Hands out environments one holder at a time. The row lock is the lease check, and lasts until the commit. */
export class Turns {
  private readonly queues = new Map<string, Promise<unknown>>();

  constructor(
    private readonly database: Database,
    private readonly committed: (turn: Turn) => void,
  ) {}

  /** Runs `work` with whatever was due already delivered. */
  take<Result>(id: string, work: (turn: Turn) => Promise<Result>, options: TurnOptions = {}): Promise<Result> {
    return this.inQueue(id, async () => {
      const { turn, result } = await this.database.transaction(async (transaction) => {
        const turn = await this.begin(transaction, id, options);
        const result = await work(turn);
        turn.save(options.used ?? false);
        return { turn, result };
      });
      this.committed(turn);
      return result;
    });
  }

  /** Callers wait here rather than on the lock, so that one busy environment cannot take every connection. */
  inQueue<Result>(id: string, work: () => Promise<Result>): Promise<Result> {
    const result = this.queues.get(id)?.then(work) ?? work();
    const leave = (): void => {
      if (this.queues.get(id) === done) this.queues.delete(id);
    };
    const done: Promise<void> = result.then(leave, leave);
    this.queues.set(id, done);
    return result;
  }

  private async begin(transaction: Transaction, id: string, { realTime }: TurnOptions): Promise<Turn> {
    const [environment] = (await transaction.query<Environment>(LOCK, [id])).rows;
    if (!environment) throw new EnvironmentMissing(id);
    const turn = new Turn(transaction, environment, realTime ?? (environment.settings.replaying ? 0 : Date.now()));
    await fireTimers(turn);
    return turn;
  }
}
