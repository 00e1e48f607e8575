tollbar: 1
rules:
  - scope: shell
    require_approval:
      - pattern: "git push *"
      - { pattern: "git push --force *", approvers: { group: leads } }
      - { pattern: "npm publish *", approvers: { group: release, count: 2 }, timeout: 10m }
      - { pattern: "git tag *", timeout: 2h }
      - { pattern: "git merge *", approvers: { count: 2 } }
      - { pattern: "git revert *", approvers: { count: 1 } }
    allow: [{ pattern: "bash -c *" }]
