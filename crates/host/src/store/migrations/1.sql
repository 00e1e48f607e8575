-- Times are milliseconds since the Unix epoch. Each `body` is JSON.

-- The end of each tenant's audit trail, and how many records of each sort it has ever had. Its row
-- is also the lock on all that the tenant has.
CREATE TABLE tollbar_chains (
  tenant TEXT PRIMARY KEY,
  seq BIGINT NOT NULL,
  hash TEXT NOT NULL,
  allowed BIGINT NOT NULL DEFAULT 0,
  denied BIGINT NOT NULL DEFAULT 0,
  asked BIGINT NOT NULL DEFAULT 0,
  answered BIGINT NOT NULL DEFAULT 0
);

-- `line` is the record. The other columns repeat its fields, for searching.
CREATE TABLE tollbar_records (
  tenant TEXT NOT NULL,
  seq BIGINT NOT NULL,
  id TEXT NOT NULL,
  at BIGINT NOT NULL,
  agent_id TEXT NOT NULL,
  session_id TEXT NOT NULL,
  parent_session_id TEXT NOT NULL,
  decision TEXT NOT NULL,
  scope TEXT NOT NULL,
  line TEXT NOT NULL,
  transport TEXT NOT NULL,
  subagent TEXT NOT NULL,
  PRIMARY KEY (tenant, seq)
);
CREATE UNIQUE INDEX tollbar_records_by_id ON tollbar_records (tenant, id);
CREATE INDEX tollbar_records_by_time ON tollbar_records (tenant, at, seq);
CREATE INDEX tollbar_records_by_agent ON tollbar_records (tenant, agent_id, at, seq);
CREATE INDEX tollbar_records_by_session ON tollbar_records (tenant, session_id, at, seq)
  WHERE session_id <> '';
CREATE INDEX tollbar_records_by_parent ON tollbar_records (tenant, parent_session_id, at, seq)
  WHERE parent_session_id <> '';
CREATE INDEX tollbar_records_by_decision ON tollbar_records (tenant, decision, at, seq);
CREATE INDEX tollbar_records_by_scope ON tollbar_records (tenant, scope, at, seq);

-- Rate counts, spend and history; bookings; calls that have a `call_id`; runs and idempotency keys.
CREATE TABLE tollbar_ledger (
  tenant TEXT NOT NULL,
  name TEXT NOT NULL,
  expires BIGINT NOT NULL,
  body TEXT NOT NULL,
  PRIMARY KEY (tenant, name)
);
CREATE INDEX tollbar_ledger_by_expiry ON tollbar_ledger (tenant, expires);

CREATE TABLE tollbar_approvals (
  tenant TEXT NOT NULL,
  id TEXT NOT NULL,
  digest TEXT NOT NULL,
  agent_id TEXT NOT NULL,
  state TEXT NOT NULL,
  expires BIGINT NOT NULL,
  body TEXT NOT NULL,
  PRIMARY KEY (tenant, id)
);
CREATE INDEX tollbar_approvals_by_digest ON tollbar_approvals (tenant, digest, expires);
CREATE INDEX tollbar_approvals_by_state ON tollbar_approvals (tenant, state, expires);

-- Notices that have not been delivered.
CREATE TABLE tollbar_outbox (
  id TEXT PRIMARY KEY,
  due BIGINT NOT NULL,
  attempts BIGINT NOT NULL,
  recipient TEXT NOT NULL,
  body TEXT NOT NULL,
  last_error TEXT NOT NULL
);
CREATE INDEX tollbar_outbox_by_due ON tollbar_outbox (due);

-- The tenants that a server offers besides `local`.
CREATE TABLE tollbar_policies (
  tenant TEXT PRIMARY KEY,
  digest TEXT NOT NULL,
  policy TEXT NOT NULL
);

-- `hash` is the SHA-256 of a secret, here and in the next table.
CREATE TABLE tollbar_keys (
  id TEXT PRIMARY KEY,
  hash TEXT NOT NULL UNIQUE,
  body TEXT NOT NULL
);

-- Browsers that are signed in, and links that sign one in.
CREATE TABLE tollbar_logins (
  hash TEXT PRIMARY KEY,
  key_id TEXT NOT NULL,
  expires BIGINT NOT NULL
);

CREATE TABLE tollbar_tools (
  tenant TEXT NOT NULL,
  id TEXT NOT NULL,
  name TEXT NOT NULL,
  body TEXT NOT NULL,
  PRIMARY KEY (tenant, id),
  UNIQUE (tenant, name)
);

-- Calls that the host runs. `request` is unmasked, and empty unless the call waits for approval.
CREATE TABLE tollbar_invocations (
  tenant TEXT NOT NULL,
  id TEXT NOT NULL,
  state TEXT NOT NULL,
  due BIGINT NOT NULL,
  request TEXT NOT NULL,
  body TEXT NOT NULL,
  PRIMARY KEY (tenant, id)
);
CREATE INDEX tollbar_invocations_by_state ON tollbar_invocations (tenant, state, due);
