export type Decision = "ALLOW" | "DENY" | "REQUIRE_APPROVAL";

/** The usual scopes. A policy may use any other name too. */
export type Scope =
  | "shell"
  | "filesystem"
  | "network"
  | "browser"
  | "data"
  | "cost"
  | "tool"
  | "mcp_tool"
  | (string & {});

/** What to decide on. A field that is not listed makes the request invalid. */
export type Request = ActionRequest | ToolRequest;

export interface ActionRequest extends Context {
  /** Which rules apply. */
  scope: Scope;
  /** What is done, such as `read`, `write` or `delete`. */
  action?: string | undefined;
  /** A shell line, or other text for patterns to match. */
  command?: string | undefined;
  path?: string | undefined;
  /** A host, with or without a port. */
  domain?: string | undefined;
  url?: string | undefined;
  /** What a rule's `when` tests: anything that JSON can hold. */
  args?: unknown;
}

export interface ToolRequest extends Context {
  /** Judges it as the hooks judge a coding agent's own tool. */
  scope?: "coding_agent" | undefined;
  /** The tool's name; `server:tool` or `mcp__server__tool` for MCP. */
  tool: string;
  /** Its arguments: anything that JSON can hold. */
  args?: unknown;
}

/** Facts from your program, such as who the user is, for rules to test: anything that JSON can hold. */
// biome-ignore lint/suspicious/noExplicitAny: an interface of your own fits no other record
export type ContextValues = Readonly<Record<string, any>>;

/** Who acts, where, and at what cost. Never take these from what a model wrote. */
export interface Context {
  /** The folder that the action runs in; the guard's `root` by default. */
  cwd?: string | undefined;
  /** Who acts. It selects overrides, and owns rate counts and history. */
  agentId?: string | undefined;
  /** The session whose budget pays. */
  sessionId?: string | undefined;
  parentSessionId?: string | undefined;
  /** The expected cost in dollars. */
  estCost?: number | undefined;
  /** The approval to use for this action. */
  approvalId?: string | undefined;
  /** Names one tool call, so that checking it again books and records nothing more. */
  callId?: string | undefined;
  /** What rules test as `context`. Its keys lie over those of the session around it. */
  context?: ContextValues | undefined;
  /** Your own notes. No rule reads them. One that is no string is recorded as its JSON. */
  // biome-ignore lint/suspicious/noExplicitAny: programs that read a note as a string still compile
  meta?: Readonly<Record<string, any>> | undefined;
}

/** What kind of thing decided. A later release may add more. */
export type Cause =
  | "rule"
  | "effect"
  | "otherwise"
  | "no_rule"
  | "unopposed"
  | "invalid_request"
  | "invalid_arguments"
  | "unreadable"
  | "unknown_target"
  | "path_traversal"
  | "rate_limit"
  | "cost_limit"
  | "quota"
  | "paused"
  | "pending"
  | "approved"
  | "rejected"
  | "changed"
  | "expired"
  | "timeout"
  | "approval_used"
  | "too_many_pending"
  | "nobody_to_ask"
  | "idempotency_key_used"
  | "host_auth"
  | "host_not_found"
  | "host_unreachable"
  | "host_failure"
  | "failure"
  | "other"
  | (string & {});

export interface Result {
  decision: Decision;
  /** Why, for a person or a model. The wording may change. */
  reason: string;
  /** The rule that decided, such as `deny:shell:sudo *`; empty on a default deny. */
  matchedRule: string;
  /** What kind of thing decided. Branch on this, not on `matchedRule`. */
  cause: Cause;
  allowed: boolean;
  denied: boolean;
  needsApproval: boolean;
  /** In observe mode, what would have been decided; `decision` is then always `ALLOW`. */
  observed?: Decision;
  /** On a `check`: the approval that the action waits for, or that decided it. */
  approvalId?: string;
  /** From a host: where a person answers. */
  approvalUrl?: string;
  /** Who must approve, if the rule names them. */
  approvers?: Approvers[];
  /** The arguments that a reviewer wants run in place of the request's. */
  args?: unknown;
  /** On a `check` that was recorded, or charged to a budget or quota: what `settle` takes. */
  id?: string;
}

/** `count` different people of `group`, or of any if that is empty. `missing` have yet to approve. */
export interface Approvers {
  group: string;
  count: number;
  missing: number;
}

/** One kind of thing that a command does. A later release may add more. */
export type Effect =
  | "inspect"
  | "edit"
  | "build"
  | "sync"
  | "commit"
  | "rewrite"
  | "run"
  | "query"
  | "install"
  | "discard"
  | "system"
  | "publish"
  | "destroy"
  | "secret"
  | "privilege"
  | (string & {});

/** One part of a request, and what the policy says of that part alone. */
export interface ExplainedPart {
  kind: "request" | "command" | "pipeline" | "script" | "tool" | "file" | "host";
  /** The scope whose rules it met. */
  scope: Scope;
  action?: string;
  /** The command, path or host. */
  text: string;
  /** What a command does; absent if Tollbar does not know, or the policy uses no effects. */
  effects?: Effect[];
  decision: Decision;
  reason: string;
  matchedRule: string;
  /** The policy line of the rule, if a listed rule decided. */
  line?: number;
}

export interface Explanation extends Result {
  /** The policy line of the deciding rule, if a listed rule decided. */
  line?: number;
  /** Each part that needed an allow, or that a deny or approval rule hit; in order. */
  parts: ExplainedPart[];
}

export interface GuardOptions {
  /** For requests that name no agent. */
  agentId?: string | undefined;
  /** For requests that name no session. */
  sessionId?: string | undefined;
  /** Where relative paths in rules lie. The working folder by default, where there is one. */
  root?: string | undefined;
  /** What `~` and `$HOME` are. The user's home folder by default, where there is one. */
  home?: string | undefined;
  /** Also judge where each path really leads, and the bodies of tasks. It needs a file system. */
  followSymlinks?: boolean | undefined;
  /** A session's spend is forgotten after this long without a call. A day by default. */
  sessionTtlMs?: number | undefined;
  /** The most memory that the ledger takes, roughly. 64 MiB by default. */
  maxLedgerBytes?: number | undefined;
  /** How long an approval waits for an answer. An hour by default. */
  approvalTtlMs?: number | undefined;
  /** How long an approved action may wait to run. Five minutes by default. */
  approvalValidityMs?: number | undefined;
  /** How many approvals one agent may have pending. 100 by default. */
  maxPending?: number | undefined;
  /** Asks a person, for `authorize` and `guarded`. */
  onApproval?: ApprovalHandler | undefined;
  /** Stores each record before its step takes effect. */
  audit?: AuditSink | undefined;
  /** The time in milliseconds, in place of `Date.now`. */
  clock?: (() => number) | undefined;
}

export interface ConnectOptions
  extends Pick<GuardOptions, "agentId" | "sessionId" | "root" | "home" | "followSymlinks"> {
  /** An agent's key, which also gives `agentId`. With none, the host decides every check. */
  apiKey?: string | undefined;
  /** `local` by default. */
  tenantId?: string | undefined;
  /** What becomes of an action that rules allow, if it needs the host and that is down. */
  failMode?: "deny" | "allow" | undefined;
  /** For each request to the host, in milliseconds. 5,000 by default. */
  timeout?: number | undefined;
  /** Have the host decide every check, so that each is on its disk first. */
  waitForHost?: boolean | undefined;
  /** How often to look for a new policy. Every 5,000 ms by default. */
  refreshMs?: number | undefined;
  /** How many records may wait to be sent. 10,000 by default. */
  maxQueue?: number | undefined;
}

/** One problem in a policy. */
export interface Diagnostic {
  severity: "error" | "warning";
  /** Stable, such as `duplicate_key`. */
  code: string;
  message: string;
  /** From 1. */
  line: number;
  /** From 1, in characters. */
  column: number;
}

/** One action that a person was asked about. */
export interface Approval {
  id: string;
  state: "pending" | "approved" | "denied" | "expired" | "used";
  /** With its secrets masked. */
  request: RecordedRequest;
  /** The rule that asked, and why. */
  matchedRule: string;
  reason: string;
  /** In milliseconds since the Unix epoch. */
  createdAt: number;
  /** When it lapses, if it is still pending or unused. */
  expiresAt: number;
  resolution?: Resolution;
  /** Who must approve, if the rule names them, and the answers so far. */
  approvers?: Approvers[];
  approvedBy?: Resolution[];
  /** The agent's own arguments, once a reviewer has changed those in `request`. */
  originalArgs?: unknown;
  /** How often they have been changed. */
  revision?: number;
}

export type RecordedRequest = Partial<ActionRequest & Omit<ToolRequest, "scope">>;

/** Who answers, and why. */
export interface Reviewer {
  by?: string | undefined;
  comment?: string | undefined;
  /** That person's groups. A host goes by the key. */
  groups?: readonly string[] | undefined;
  /** With a yes: all of the call's arguments, as they are to run. */
  args?: unknown;
  /** The approval's `revision` that the person saw, or 0. If it has another, a yes is refused. */
  revision?: number | undefined;
}

export interface Resolution {
  approved: boolean;
  by: string;
  comment: string;
  at: number;
  groups?: string[];
  /** The changed arguments, masked. */
  args?: unknown;
}

export interface SettleOptions {
  /** The call had no effect, so its quotas get back what it took. */
  failed?: boolean | undefined;
}

/** Exactly one of the three, with who orders it and why. A session has its children with it. */
export type PauseOrder = ({ all: true } | { agentId: string } | { sessionId: string }) & {
  by?: string | undefined;
  /** The agent is told. */
  reason?: string | undefined;
};

export interface Pause {
  all?: true;
  agentId?: string;
  sessionId?: string;
  by: string;
  reason: string;
  at: number;
}

/** `undefined` leaves the approval pending, for a later `approve` or `deny`. */
export type ApprovalAnswer = boolean | (Reviewer & { approved: boolean }) | undefined;

/** `signal` aborts once no answer is wanted. If the handler throws, the approval is denied. */
export type ApprovalHandler = (
  approval: Approval,
  options: { signal: AbortSignal },
  // biome-ignore lint/suspicious/noConfusingVoidType: a handler that only tells someone returns nothing
) => ApprovalAnswer | void | PromiseLike<ApprovalAnswer | void>;

export interface WaitOptions {
  /** In milliseconds. By default, until the approval expires. */
  timeout?: number | undefined;
  signal?: AbortSignal | undefined;
}

export interface AuthorizeOptions extends WaitOptions {
  /** You run the result's `args`, if it has any. Without this, a changed call is denied. */
  takesArgs?: boolean | undefined;
}

export interface GuardedOptions<A extends unknown[]> extends WaitOptions {
  /** The tool's name; the function's own by default. */
  tool?: string | undefined;
  /** What to decide on, in place of a tool call with the function's arguments. */
  request?: ((...args: A) => Request) | undefined;
}

/** What `run` gives each request that names none of its own. */
export interface SessionOptions {
  /** A new random one by default. */
  sessionId?: string | undefined;
  /** The session around it by default. */
  parentSessionId?: string | undefined;
  /** That of the session around it by default. */
  agentId?: string | undefined;
  /** Its keys lie over those of the session around it. */
  context?: ContextValues | undefined;
}

/** One entry of the audit trail. What does not apply to its kind is absent. */
export interface AuditRecord {
  format: number;
  seq: number;
  prevHash: string;
  id: string;
  at: number;
  kind: "check" | "resolution" | "settlement" | (string & {});
  tenant: string;
  agentId?: string;
  sessionId?: string;
  parentSessionId?: string;
  request?: RecordedRequest;
  realPaths?: Record<string, string>;
  decision?: Decision;
  observed?: Decision;
  matchedRule?: string;
  reason?: string;
  /** The commands of a shell line with their effects, if the policy uses effects. */
  steps?: { text: string; effects: Effect[] }[];
  allowedBy?: "rule" | "person" | "observe";
  /** The question went to a coding agent's own prompt. */
  delegated?: boolean;
  approvalId?: string;
  resolution?: Resolution;
  /** Who paused or resumed. */
  by?: string;
  policyDigest?: string;
  settles?: string;
  cost?: number;
  hash: string;
}

/** Stores a record before it returns, or throws. Only `line`, as it is, can be verified later. */
export interface AuditSink {
  (record: AuditRecord, line: string): void;
  /** The last line that it has from earlier, whose chain is continued. */
  readonly lastLine?: string | undefined;
}

export interface AuditFile extends AuditSink {
  /** Lets another writer open the file. Records are refused from then on. */
  close(): void;
}

export interface AuditFileOptions {
  /** Wait for the disk with each record, so that a power cut loses none. `true` by default. */
  sync?: boolean | undefined;
}
