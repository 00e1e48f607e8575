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
  /** The tool's name; `server:tool` or `mcp__server__tool` for MCP. */
  tool: string;
  /** Its arguments: anything that JSON can hold. */
  args?: unknown;
}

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
  /** Your own notes. No rule reads them. */
  meta?: Readonly<Record<string, string>> | undefined;
}

export interface Result {
  decision: Decision;
  /** Why, for a person or a model. The wording may change. */
  reason: string;
  /** The rule that decided, such as `deny:shell:sudo *`; empty on a default deny. */
  matchedRule: string;
  allowed: boolean;
  denied: boolean;
  needsApproval: boolean;
  /** In observe mode, what would have been decided; `decision` is then always `ALLOW`. */
  observed?: Decision;
  /** On a `check` that was charged to a budget: what to pass to `settle`. */
  id?: string;
}

/** One part of a request, and what the policy says of that part alone. */
export interface ExplainedPart {
  kind: "request" | "command" | "pipeline" | "script" | "tool" | "file" | "host";
  /** The scope whose rules it met. */
  scope: Scope;
  action?: string;
  /** The command, path or host. */
  text: string;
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
  /** Also judge where each path really leads. It needs a file system, and a look-up for each. */
  followSymlinks?: boolean | undefined;
  /** A session's spend is forgotten after this long without a call. A day by default. */
  sessionTtlMs?: number | undefined;
  /** The most memory that the ledger takes, roughly. 64 MiB by default. */
  maxLedgerBytes?: number | undefined;
  /** The time in milliseconds, in place of `Date.now`. */
  clock?: (() => number) | undefined;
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
