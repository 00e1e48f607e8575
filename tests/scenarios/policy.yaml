# Through the MCP gateway, a tool's name has its server's before it.
tollbar: 1
rules:
  - scope: tool
    deny: [{ pattern: "*wipe", message: Nothing is wiped }]
    require_approval: [{ pattern: "*pay", message: Payments need a person }]
    allow: [{ pattern: "*" }]
