-- The agents that an agent's key may act as besides its own, as a JSON list.
ALTER TABLE tollbar_keys ADD COLUMN may_act_as TEXT NOT NULL DEFAULT '[]';

-- The groups of a reviewer's key, as a JSON list.
ALTER TABLE tollbar_keys ADD COLUMN reviewer_groups TEXT NOT NULL DEFAULT '[]';

-- A record's `category` packs what searches filter by into one number: its decision, scope and
-- transport in the lower 32 bits, and its agent and parent session above them. A search reads only
-- the categories that can match. The host fills in each 0.
ALTER TABLE tollbar_records ADD COLUMN category BIGINT NOT NULL DEFAULT 0;
DROP INDEX tollbar_records_by_decision;
DROP INDEX tollbar_records_by_scope;
CREATE INDEX tollbar_records_by_category
  ON tollbar_records (tenant, (category % 4294967296), at, seq);
CREATE INDEX tollbar_records_by_agent_category
  ON tollbar_records (tenant, agent_id, (category % 4294967296), at, seq);
CREATE INDEX tollbar_records_by_session_category
  ON tollbar_records (tenant, session_id, category, at, seq) WHERE session_id <> '';
CREATE INDEX tollbar_records_by_parent_category
  ON tollbar_records (tenant, parent_session_id, category, at, seq) WHERE parent_session_id <> '';

-- The records up to a chain's `summed`, counted for each session by minute, hour and day. `span` is
-- that length. `digest` stands for the texts after it, which are too long for a key.
ALTER TABLE tollbar_chains ADD COLUMN summed BIGINT NOT NULL DEFAULT 0;
CREATE TABLE tollbar_session_totals (
  tenant TEXT NOT NULL,
  span BIGINT NOT NULL,
  start BIGINT NOT NULL,
  session_id TEXT NOT NULL,
  digest TEXT NOT NULL,
  parent_session_id TEXT NOT NULL,
  agent_id TEXT NOT NULL,
  subagent TEXT NOT NULL,
  transport TEXT NOT NULL,
  decision TEXT NOT NULL,
  records BIGINT NOT NULL,
  first_at BIGINT NOT NULL,
  last_at BIGINT NOT NULL,
  first_seq BIGINT NOT NULL,
  PRIMARY KEY (tenant, span, session_id, start, digest)
);
-- Every row has records. The condition keeps SQLite from taking these for a search by session.
CREATE INDEX tollbar_session_totals_by_time
  ON tollbar_session_totals (tenant, span, last_at) WHERE records > 0;
CREATE INDEX tollbar_session_totals_by_agent
  ON tollbar_session_totals (tenant, span, agent_id, last_at) WHERE records > 0;
CREATE INDEX tollbar_session_totals_by_parent
  ON tollbar_session_totals (tenant, span, parent_session_id, last_at)
  WHERE records > 0 AND parent_session_id <> '';

-- Every policy that a tenant has had. `at` is 0 for one from before this table.
CREATE TABLE tollbar_policy_versions (
  tenant TEXT NOT NULL,
  version BIGINT NOT NULL,
  at BIGINT NOT NULL,
  digest TEXT NOT NULL,
  author TEXT NOT NULL,
  note TEXT NOT NULL,
  policy TEXT NOT NULL,
  PRIMARY KEY (tenant, version)
);
INSERT INTO tollbar_policy_versions
  SELECT tenant, 1, 0, digest, 'unknown', 'Stored before the history began', policy FROM tollbar_policies;

-- A tenant's shadow policy. `started` and `compared_through` are numbers of records.
CREATE TABLE tollbar_shadows (
  tenant TEXT PRIMARY KEY,
  started BIGINT NOT NULL,
  compared_through BIGINT NOT NULL,
  at BIGINT NOT NULL,
  digest TEXT NOT NULL,
  author TEXT NOT NULL,
  counts TEXT NOT NULL,
  policy TEXT NOT NULL
);

-- The latest records that a shadow policy decides otherwise.
CREATE TABLE tollbar_differences (
  tenant TEXT NOT NULL,
  seq BIGINT NOT NULL,
  kind TEXT NOT NULL,
  body TEXT NOT NULL,
  PRIMARY KEY (tenant, seq)
);
CREATE INDEX tollbar_differences_by_kind ON tollbar_differences (tenant, kind, seq);

-- Which key gave each yes that an approval counts, as a JSON list.
ALTER TABLE tollbar_approvals ADD COLUMN signers TEXT NOT NULL DEFAULT '[]';

-- The name, in lower case, of a key that stands for a person's sign-ins.
ALTER TABLE tollbar_keys ADD COLUMN account_name TEXT NOT NULL DEFAULT '';
CREATE INDEX tollbar_keys_by_account ON tollbar_keys (account_name);

-- What a reviewer goes by. `kind` is `name`, with a `value` in lower case, or `slack`, with a member's id.
CREATE TABLE tollbar_reviewers (
  tenant TEXT NOT NULL,
  kind TEXT NOT NULL,
  value TEXT NOT NULL,
  reviewer TEXT NOT NULL,
  PRIMARY KEY (tenant, kind, value)
);
CREATE INDEX tollbar_reviewers_by_reviewer ON tollbar_reviewers (tenant, reviewer);

-- The notices of one queue go to one recipient, and are either all of denials or all of approvals.
ALTER TABLE tollbar_outbox ADD COLUMN queue TEXT NOT NULL DEFAULT 'approval:';
UPDATE tollbar_outbox SET queue = 'denied:' WHERE body LIKE '{"type":"denied"%';
CREATE INDEX tollbar_outbox_by_queue ON tollbar_outbox (queue, due);

-- The queues whose recipient has answered with Retry-After.
CREATE TABLE tollbar_outbox_holds (
  queue TEXT PRIMARY KEY,
  held_until BIGINT NOT NULL
);

-- Who is told of an approval's answer, as a JSON list, and when it was opened; 0 if that is not known.
ALTER TABLE tollbar_approvals ADD COLUMN on_answer TEXT NOT NULL DEFAULT '[]';
ALTER TABLE tollbar_approvals ADD COLUMN created_at BIGINT NOT NULL DEFAULT 0;

-- The description and schemas of each tool that an MCP gateway has seen, as JSON.
CREATE TABLE tollbar_pins (
  tenant TEXT NOT NULL,
  id TEXT NOT NULL,
  body TEXT NOT NULL,
  PRIMARY KEY (tenant, id)
);

-- What the overview counts a record by. `topic` groups like prompts, denials, waits and costs. `cost`
-- is a call's estimate, or what it was `settled` at, in billionths of a dollar. `waited` is how long
-- an answer took. The host fills them in together with `category`.
ALTER TABLE tollbar_records ADD COLUMN topic TEXT NOT NULL DEFAULT '';
ALTER TABLE tollbar_records ADD COLUMN cost BIGINT NOT NULL DEFAULT 0;
ALTER TABLE tollbar_records ADD COLUMN waited BIGINT NOT NULL DEFAULT 0;
ALTER TABLE tollbar_records ADD COLUMN settled BIGINT NOT NULL DEFAULT 0;
CREATE INDEX tollbar_records_by_topic ON tollbar_records (tenant, topic, at, seq) WHERE topic <> '';

-- As tollbar_session_totals, for all of a tenant's records. Sums of costs are doubles, so that no
-- agent can make one overflow and fail the commit.
CREATE TABLE tollbar_tenant_totals (
  tenant TEXT NOT NULL,
  span BIGINT NOT NULL,
  start BIGINT NOT NULL,
  outcome TEXT NOT NULL,
  agent_id TEXT NOT NULL,
  topic TEXT NOT NULL,
  records BIGINT NOT NULL,
  cost DOUBLE PRECISION NOT NULL,
  waited BIGINT NOT NULL,
  PRIMARY KEY (tenant, span, start, outcome, agent_id, topic)
);
ALTER TABLE tollbar_session_totals ADD COLUMN cost DOUBLE PRECISION NOT NULL DEFAULT 0;

-- These find an id that was typed in another case.
CREATE INDEX tollbar_tenant_totals_by_spelling
  ON tollbar_tenant_totals (tenant, span, lower(agent_id)) WHERE span = 86400000;
CREATE INDEX tollbar_session_totals_by_spelling
  ON tollbar_session_totals (tenant, span, lower(session_id)) WHERE span = 86400000;
