version: "1"
name: shell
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
      - pattern: "ls *"
      - pattern: "echo *"
      - pattern: "cat *"
      - pattern: "grep *"
      - pattern: "pwd"
      - pattern: "git status"
      - pattern: "git commit *"
      - pattern: "[[ -f *"
      - pattern: "bash *"
      - pattern: "eval *"
      - pattern: "nice *"
      - pattern: "find *"
      - pattern: "su *"
      - pattern: "watch *"
      - pattern: "trap *"
      - pattern: "flock *"
      - pattern: "nix-shell *"
      - pattern: "sh"
      - pattern: "list * | count *"
      - pattern: 'say "good morning"'
  - scope: filesystem
    deny:
      - action: write
        paths: ["/etc/**"]
      - action: read
        paths: ["/vault/**"]
    require_approval:
      - action: write
        paths: ["/shared/**"]
    allow:
      - action: write
        paths: ["/tmp/**"]
      - action: read
        paths: ["/tmp/**", "/etc/**"]
