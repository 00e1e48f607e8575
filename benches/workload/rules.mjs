// The one description of the rules, from which every engine's policy is generated.
// A rule is { scope, effect, glob }, plus `action` in the filesystem scope.

/** In order of precedence. A request that no rule matches is denied. */
export const EFFECTS = ["deny", "require_approval", "allow"];

function rules(scope, effect, globs, action) {
  return globs.map((glob) => ({ scope, effect, glob, action }));
}

export const BASE_RULES = [
  ...rules("shell", "deny", ["mkfs.*", "dd * of=/dev/*", "shutdown -h now"]),
  ...rules("shell", "require_approval", [
    "sudo *",
    "rm -r*",
    "git push *",
    "git reset --hard*",
    "git * --force*",
    "curl * | sh",
    "npm publish*",
    "docker run * --privileged*",
    "kubectl delete *",
    "terraform apply*",
    "chown *",
    "ssh *",
  ]),
  ...rules("shell", "allow", [
    "git *",
    "ls *",
    "cd *",
    "cat *",
    "head *",
    "rg *",
    "wc *",
    "echo *",
    "cargo *",
    "npm run *",
    "pytest *",
    "python3 *.py",
    "node *.mjs",
  ]),

  ...rules("filesystem", "deny", ["**"], "delete"),
  ...rules("filesystem", "deny", ["/etc/**", "/boot/**", "/srv/app/**/.git/**"], "write"),
  ...rules("filesystem", "deny", ["/home/**/.gnupg/**", "/run/secrets/**"], "read"),
  ...rules("filesystem", "require_approval", ["/srv/app/deploy/**"], "write"),
  ...rules("filesystem", "allow", ["/srv/app/**", "/tmp/**", "/usr/share/**"], "read"),
  ...rules("filesystem", "allow", ["/srv/app/**", "/tmp/**"], "write"),

  ...rules("network", "deny", ["*.prod.acme.example"]),
  ...rules("network", "require_approval", ["payments.acme.example"]),
  ...rules("network", "allow", ["api.models.example", "api.forge.example", "*.cloudapis.example"]),

  ...rules("browser", "deny", ["*.payroll.*", "inbox.acme.example"]),
  ...rules("browser", "allow", ["*.manuals.example", "*.forge.example", "wiki.acme.example"]),

  ...rules("mcp_tool", "deny", ["*:drop_*", "*:purge_*", "*:rotate_key", "vault:*"]),
  ...rules("mcp_tool", "require_approval", ["billing:*", "*:send_*", "*:merge_request"]),
  ...rules("mcp_tool", "allow", ["*:search_*", "*:show_*", "*:describe_*", "notes:*"]),
];
