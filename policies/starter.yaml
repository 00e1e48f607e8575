# A cautious start for a coding agent. What no rule allows is denied.
version: "1"
name: starter
rules:
  - scope: shell
    deny:
      - { pattern: "sudo *", message: "The agent does not act as root" }
      - { pattern: "rm -rf /*", message: "This would delete files outside the project" }
      - { pattern: "curl * | *sh", message: "Downloaded code must be read before it runs" }
      - { pattern: "wget * | *sh", message: "Downloaded code must be read before it runs" }
      - { pattern: "git push*--force*", message: "A forced push rewrites shared history" }
      - { pattern: "*.env*", message: "Secrets are off limits" }
      - { pattern: "*.ssh/*", message: "Secrets are off limits" }
    require_approval:
      - pattern: "rm *"
      - pattern: "git push*"
      - pattern: "npm install*"
    allow:
      - pattern: "pwd"
      - pattern: "ls"
      - pattern: "ls *"
      - pattern: "cd *"
      - pattern: "cat *"
      - pattern: "head *"
      - pattern: "tail *"
      - pattern: "wc *"
      - pattern: "grep *"
      - pattern: "echo *"
      - pattern: "cat"
      - pattern: "git status*"
      - pattern: "git diff"
      - pattern: "git diff *"
      - pattern: "git log*"
      - pattern: "git add *"
      - pattern: "git commit *"
      - pattern: "npm test*"
      - pattern: "cargo test*"
  - scope: filesystem
    deny:
      - { action: read, paths: ["**/.env", "**/.ssh/**"], message: "Secrets are off limits" }
      - { action: write, paths: ["**/.env", "**/.git/**"], message: "This file is protected" }
    require_approval:
      - action: delete
    allow:
      - { action: read, paths: ["src/**", "tests/**", "docs/**", "README.md"] }
      - { action: write, paths: ["src/**", "tests/**", "docs/**", "/tmp/**"] }
  - scope: network
    allow:
      - domain: "github.com"
      - domain: "*.github.com"
      - domain: "registry.npmjs.org"
    rate_limit: { max_requests: 120, window: 1m }
  - scope: cost
    limits: { alert_threshold: "$1", max_per_action: "$5", max_per_session: "$20" }
