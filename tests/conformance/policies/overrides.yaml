version: "1"
name: overrides
rules:
  - scope: shell
    deny: [{ pattern: "wipe *" }]
    require_approval: [{ pattern: "deploy *" }]
    allow: [{ pattern: "ls *" }]
  - scope: network
    allow: [{ domain: docs.example }]
    rate_limit: { max_requests: 1, window: 1m }
  - scope: cost
    limits: { max_per_action: "$2", alert_threshold: "$1" }
agents:
  builder:
    override:
      - scope: shell
        deny: [{ pattern: "wipe all" }, { pattern: "deploy prod" }]
        require_approval: [{ pattern: "deploy test" }, { pattern: "make clean" }]
        allow: [{ pattern: "make *" }, { pattern: "wipe *" }, { pattern: "deploy *" }]
      - scope: filesystem
        allow: [{ action: write, paths: ["/out/**"] }]
  crawler:
    override_mode: merge
    override:
      - scope: network
        allow: [{ domain: "*.example" }]
      - scope: shell
        deny: [{ pattern: "ls /root" }]
      - scope: cost
  spender:
    override:
      - scope: network
        allow: [{ domain: docs.example }]
        rate_limit: { max_requests: 2, window: 1m }
      - scope: cost
        limits: { max_per_action: "$9" }
  janitor:
    override_mode: replace
    override:
      - scope: shell
        allow: [{ pattern: "wipe *" }]
      - scope: network
        allow: [{ domain: docs.example }]
  heir:
    extends: janitor
