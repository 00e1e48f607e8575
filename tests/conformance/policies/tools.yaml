tollbar: 1
tool_scope_map:
  - { pattern: "run_in_box", scope: shell }
  - { pattern: "files:*", scope: filesystem }
  - { pattern: "query_*", scope: database }
rules:
  - scope: tool
    deny:
      - { pattern: "delete_file" }
      - { pattern: "github:delete_*" }
      - { pattern: "Bash", when: { run_in_background: { equals: true } } }
      - { pattern: pay, when: { currency: { not_in: [USD, EUR] } } }
      - { pattern: sql, when: { query: { regex: "(?i)\\bdrop\\b" } } }
      - { pattern: order, when: { items.*.price: { gte: 100 } } }
    require_approval:
      - { pattern: pay, when: { amount: { gt: 500 } } }
      - { pattern: mail, when: { bcc: { exists: true } } }
    allow:
      - { pattern: pay, when: { amount: { gt: 0, lte: 500 } } }
      - { pattern: mail, when: { to.*: { glob: "*@example.com" } } }
      - { pattern: sql, when: { query: { regex: "SELECT [^;]*" } } }
      - { pattern: order }
      - { pattern: scale, when: { spec.count: { lt: 5 }, env: { in: [qa, dev] } } }
      - { pattern: pick, when: { ids.0: { equals: 7 }, force: { exists: false } } }
      - { pattern: "github:*" }
      - { pattern: "disk:*" }
      - { regex: "(get|list)_[a-z]+" }
  - scope: shell
    deny: [{ pattern: "rm -rf *" }]
    allow: [{ pattern: "ls *" }, { pattern: "cat *" }, { pattern: "bash *" }]
  - scope: filesystem
    deny: [{ paths: ["**/.env"] }]
    require_approval: [{ action: delete, paths: ["/srv/app/**"] }]
    allow:
      - { action: read, paths: ["/srv/**"] }
      - { action: write, paths: ["/srv/app/**"] }
  - scope: network
    allow: [{ domain: example.com }]
  - scope: browser
    allow: [{ domain: example.com }, { pattern: browser_click }]
  - scope: database
    allow: [{ pattern: query_users }]
