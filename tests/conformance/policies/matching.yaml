version: "1"
name: matching
rules:
  - scope: mcp_tool
    deny:
      - pattern: "db:drop*"
        message: Tables stay where they are
    allow:
      - pattern: "notes:list"
      - pattern: "wiki:*"
      - pattern: "slot:?"
      - pattern: "set:[ab]"
      - pattern: "alt:{a,b}"
      - pattern: "v1.0+"
      - pattern: "*:get_*_id"
      - pattern: "tree/**/leaf-*"
      - pattern: "box/**"
      - pattern: "db:*"
  - scope: data
    allow:
      - pattern: "*"
  - scope: deploy
    allow:
      - { pattern: "ship *", action: promote, domain: ci.example }
      - { action: rollback, domain: ops.example }
      - { action: "scale*" }
      - { paths: ["/charts/**"] }
