version: "1"
name: cost
rules:
  - scope: cost
    limits: { max_per_action: "$0.50", max_per_session: "$1.00", alert_threshold: "$0.40" }
    deny: [{ pattern: "model:huge" }]
    require_approval: [{ pattern: "model:new" }]
  - scope: mcp_tool
    limits: { max_per_action: 2, max_per_session: 1.75, alert_threshold: 1 }
    deny: [{ pattern: "search:private" }]
    allow: [{ pattern: "search:*" }]
  - scope: shell
    allow: [{ pattern: "ls *" }]
