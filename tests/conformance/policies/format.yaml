tollbar: 1
# One rule for each difference from a Vanzik file. No network rules.
env: [APP_*, PORT]
rules:
  - scope: shell
    deny:
      - pattern: "curl * | sh"
      - pattern: "chmod 777 *"
      - pattern: "docker system prune *"
      - pattern: "git branch -D *"
      - pattern: "rm -r /"
      - pattern: "aws s3 rm *"
      - regex: "(?i)drop\\s+table"
    require_approval:
      - pattern: "pip install *"
      - pattern: "sudo *"
    allow:
      - pattern: "echo *"
      - pattern: "wc *"
      - pattern: "cat *"
      - pattern: "curl *"
      - pattern: "rm *"
      - pattern: "env *"
      - pattern: "nice *"
      - pattern: "git *"
      - pattern: "./scripts/*"
      - pattern: "ps * | less"
      - regex: "make (test|lint)"
  - scope: filesystem
    deny:
      - paths: ["keys/**", "**/*.pem"]
      - { action: write, paths: ["*.lock", "~/.config/**"] }
    allow:
      - { action: read, paths: ["**"] }
      - { action: write, paths: ["src/**", "out/*.{js,css}", "log/day[0-9].txt", "*.lock"] }
      - { action: delete, paths: ["tmp/"] }
  - scope: deploy
    allow:
      - { action: restart, pattern: "web *", domain: "*.example.com" }
