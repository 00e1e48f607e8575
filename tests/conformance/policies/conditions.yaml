version: "1"
name: conditions
rules:
  - scope: shell
    deny:
      - pattern: "make test-bad"
      - pattern: "upload *"
        conditions: [{ require_prior: "unlock *", time_window: 1m }]
    require_approval:
      - pattern: "make test-slow"
      - pattern: "mail *"
        conditions: [{ require_prior: "unlock *" }]
    allow:
      - pattern: "release"
        conditions: [{ require_prior: "make test*", time_window: 10m }]
      - pattern: "publish"
        conditions: [{ require_prior: "make test*" }, { require_prior: "make lint" }]
      - pattern: "retry"
        conditions: [{ require_prior: "retry" }]
      - pattern: "make *"
      - pattern: "nice *"
      - pattern: "unlock *"
      - pattern: "upload *"
      - pattern: "mail *"
  - scope: filesystem
    allow:
      - action: read
      - action: write
        conditions: [{ require_prior: "re?d" }]
  - scope: mcp_tool
    allow:
      - pattern: "*"
