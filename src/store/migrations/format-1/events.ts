export const EVENT_TABLES = `
  -- Beside the lease, so that a request learns whether anything listens from the row that it locks anyway.
  ALTER TABLE soundstage.environments ADD subscriptions json NOT NULL DEFAULT '[]';

  -- Events on their way, a row for each listener. Written in the transaction that caused them.
  CREATE TABLE soundstage.deliveries (
    environment_id text COLLATE "C" NOT NULL,
    listener_id text COLLATE "C" NOT NULL,
    sequence bigint GENERATED ALWAYS AS IDENTITY,
    request integer NOT NULL,
    by_socket boolean NOT NULL,
    parcel json NOT NULL,
    retry integer NOT NULL DEFAULT 0,
    reason text,
    created_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    due_at timestamptz NOT NULL DEFAULT '-infinity',
    -- Until then a node is sending it, and what follows it waits.
    held_until timestamptz NOT NULL DEFAULT '-infinity',
    PRIMARY KEY (environment_id, listener_id, sequence)
  );
`;
