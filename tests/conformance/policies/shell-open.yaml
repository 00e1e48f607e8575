version: "1"
name: shell-open
rules:
  - scope: shell
    deny:
      - pattern: "wipe *"
      - pattern: "shred *"
      - pattern: "fetch * | *sh"
    require_approval:
      - pattern: "deploy *"
      - pattern: "pull * | unpack *"
    allow:
      - pattern: "*"
