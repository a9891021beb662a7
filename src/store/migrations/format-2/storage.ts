export const STORAGE_TABLES = `
  -- The hash is not unique: two requests that bring the same new bytes at once must not wait for each other.
  CREATE TABLE soundstage.bytes (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    hash text COLLATE "C" NOT NULL,
    content bytea NOT NULL
  );
  CREATE INDEX ON soundstage.bytes (hash, id);

  -- The owner is an environment, from one of its requests on, or a template version.
  CREATE TABLE soundstage.byte_holds (
    owner text COLLATE "C" NOT NULL,
    hash text COLLATE "C" NOT NULL,
    request integer NOT NULL,
    bytes_id bigint NOT NULL,
    PRIMARY KEY (owner, hash)
  );
  CREATE INDEX ON soundstage.byte_holds (bytes_id);

  -- Bodies and arguments that are in the store for bytes, in place of those in the other columns.
  ALTER TABLE soundstage.requests ADD held json;

  -- The start of an environment's journal: what its setup rows do to one service's template.
  -- The large columns are JSON kept as text, which Postgres need not parse.
  CREATE TABLE soundstage.setups (
    environment_id text COLLATE "C" NOT NULL,
    service text COLLATE "C" NOT NULL,
    given text NOT NULL,
    summary json NOT NULL,
    forward text NOT NULL,
    back text NOT NULL,
    PRIMARY KEY (environment_id, service)
  );
  -- Most are deleted within minutes, so compressing them is wasted work.
  ALTER TABLE soundstage.setups
    ALTER given SET STORAGE EXTERNAL, ALTER forward SET STORAGE EXTERNAL, ALTER back SET STORAGE EXTERNAL;

  -- The size of the journal's entries that the state does not count yet. Null if it is not known.
  ALTER TABLE soundstage.environments ADD unweighed bigint;

  -- The stored templates that have or had a version. The name '' is for seed files, and is never deleted.
  CREATE TABLE soundstage.version_names (
    version_id text COLLATE "C" NOT NULL REFERENCES soundstage.template_versions ON DELETE CASCADE,
    name text COLLATE "C" NOT NULL,
    PRIMARY KEY (version_id, name)
  );
  CREATE INDEX ON soundstage.version_names (name);
  INSERT INTO soundstage.version_names
  SELECT version.id, coalesce(name, '') FROM soundstage.template_versions version
    LEFT JOIN soundstage.templates ON version_id = version.id;

  -- The tables that each service had when a server last started with it.
  CREATE TABLE soundstage.layouts (
    service text COLLATE "C" PRIMARY KEY,
    layout json NOT NULL
  );
  -- The hash of the DDL that a copy was built with, and of the DDL that it was altered to since.
  ALTER TABLE soundstage.copies ADD built_with text COLLATE "C" NOT NULL DEFAULT '', ADD altered_to text COLLATE "C";
`;
