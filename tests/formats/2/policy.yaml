tollbar: 1
rules:
  - scope: shell
    deny: [{ pattern: "sudo *" }]
    require_approval: [{ pattern: "git push *" }]
    allow: [{ pattern: "ls *" }, { pattern: "cat *" }, { pattern: "git status *" }]
  - scope: filesystem
    allow: [{ paths: ["./**"] }]
  - scope: mail
    allow: [{ pattern: send }]
    rate_limit: { max_requests: 2, window: 1h }
  - scope: tool
    deny: [{ pattern: pay, when: { amount: { gt: 9000 } } }]
    require_approval: [{ pattern: "*", when: { amount: { gt: 500 } } }]
    allow: [{ pattern: "*" }]
  - scope: cost
    limits: { max_per_session: 10 }
