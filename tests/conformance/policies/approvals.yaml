tollbar: 1
rules:
  - scope: shell
    require_approval: [{ pattern: "git push *" }]
    allow: [{ pattern: "ls *" }]
  - scope: tool
    require_approval: [{ pattern: pay }]
    allow: [{ pattern: search }]
  - scope: mail
    require_approval: [{ pattern: send }]
    allow: [{ pattern: read }]
    rate_limit: { max_requests: 2, window: 1h }
  - scope: cost
    limits: { max_per_agent: 10 }
