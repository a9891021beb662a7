export const SUITE_TABLES = `
  -- Suites that were made through the API. Those from files are read where they lie.
  CREATE TABLE soundstage.suites (
    id uuid PRIMARY KEY,
    slug text COLLATE "C" NOT NULL,
    name text NOT NULL,
    description text NOT NULL,
    visibility text NOT NULL,
    created_at timestamptz NOT NULL,
    updated_at timestamptz NOT NULL,
    -- What the suite sets for its tests, kept for those that are added later.
    defaults json NOT NULL
  );
  CREATE TABLE soundstage.tests (
    id uuid PRIMARY KEY,
    suite_id uuid NOT NULL REFERENCES soundstage.suites,
    position integer NOT NULL,
    test json NOT NULL,
    UNIQUE (suite_id, position)
  );

  -- A run's latest grade. It outlives the environment, and goes when the run does.
  CREATE TABLE soundstage.results (
    run_id uuid PRIMARY KEY REFERENCES soundstage.runs ON DELETE CASCADE,
    status text NOT NULL,
    reward double precision,
    evaluated_at timestamptz NOT NULL DEFAULT now(),
    detail json NOT NULL
  );
`;
