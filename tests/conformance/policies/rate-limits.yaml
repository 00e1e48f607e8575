version: "1"
name: rate-limits
rules:
  - scope: shell
    rate_limit: { max_requests: 2, window: 10s }
    deny: [{ pattern: "wipe *" }]
    require_approval: [{ pattern: "deploy *" }]
    allow: [{ pattern: "ls *" }]
  - scope: filesystem
    rate_limit: { max_requests: 1, window: 1m }
    allow: [{ action: write }]
  - scope: mcp_tool
    rate_limit: { max_requests: 0 }
    allow: [{ pattern: "*" }]
