tollbar: 1
rules:
  - scope: shell
    deny: [{ pattern: "git push --force *" }, { pattern: "Remove-Item *" }]
    allow: [{ pattern: "*" }]
  - scope: filesystem
    deny: [{ paths: ["**/.env", "keys/**"] }]
    require_approval: [{ action: delete, paths: ["./**"] }]
    allow: [{ paths: ["./**"] }]
  - scope: network
    allow: [{ domain: example.com }]
  - scope: tool
    deny: [{ pattern: WebSearch }]
    require_approval: [{ pattern: Agent }]
