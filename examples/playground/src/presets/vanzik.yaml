# With no `tollbar` key, a file is read as a Vanzik policy.
# Its patterns are literal, and its paths are not resolved.
version: "1"
name: release-bot

rules:
  - scope: shell
    deny:
      - pattern: "git tag -d *"
        message: A released tag stays
    require_approval:
      - pattern: "npm publish*"
    allow:
      - pattern: "npm run *"
      - pattern: "git log*"
      - pattern: "git tag *"

  - scope: filesystem
    allow:
      - action: write
        paths: ["/project/release/**"]

agents:
  # This agent's allow rules take the place of those above.
  auditor:
    override:
      - scope: shell
        allow:
          - pattern: "git log*"
