# As tollbar.yaml, in Vanzik's format.
version: "1"
name: open
rules:
  - scope: shell
    deny:
      - pattern: "rm -rf *"
    require_approval:
      - pattern: "git push *"
    allow:
      - { pattern: "make deploy", conditions: [{ require_prior: "make test", time_window: 10m }] }
      - pattern: "make test"
      - pattern: "git *"
      - pattern: "rm *"
  - scope: filesystem
    deny:
      - { action: read, paths: ["**/.env", "/srv/app/keys/**"] }
    allow:
      - { action: read, paths: ["/srv/**"] }
  - scope: network
    deny:
      - domain: "*.internal.example"
    allow:
      - domain: "*.example"
  - scope: mcp_tool
    deny:
      - pattern: "github:delete_*"
    allow:
      - pattern: "*"
