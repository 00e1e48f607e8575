# Allows all that it does not forbid, so that a rule which misses lets something through.
tollbar: 1
otherwise: ask
tool_scope_map:
  - { pattern: run_in_box, scope: shell }
prices:
  "m*": { input: 3, output: 15, cache_read: 0.3, cache_write: 3.75 }
rules:
  - scope: shell
    deny:
      - pattern: "rm -rf *"
      - { regex: '\bdrop\b.*\btable\b', message: psql -c drop table }
    require_approval:
      - { pattern: "git push *", conditions: [{ require_prior: "git rebase *", time_window: 1h }] }
    allow:
      - pattern: "*"
  - scope: filesystem
    deny:
      - { paths: ["~/.ssh/**"], unless: [{ action: read, paths: ["~/.ssh/*.pub"] }] }
      - { action: write, paths: ["./deploy/**", "**/*.pem"], message: Ask the owner }
    allow:
      - paths: ["/**"]
  - scope: network
    deny:
      - domain: "*.internal.example"
    allow:
      - domain: "*"
  - scope: tool
    deny:
      - pattern: "delete_*"
      - { pattern: deploy, when: { target: { equals: prod } } }
      - { pattern: send_mail, when: { to: { glob: "*@b.example" } } }
      - { pattern: post, when: { body: { contains: [email] } } }
      - { pattern: export, context: { user.plan: { equals: prod } } }
    require_approval:
      - { pattern: refund, when: { amount: { gt: { $context: limit } } } }
      - { pattern: migrate, when: { target: { in: [prod] } } }
      - { pattern: transfer, approvers: { group: finance, count: 2 }, timeout: 10m }
      - { pattern: post, conditions: [{ marked: untrusted }] }
      - {
          pattern: ship,
          conditions: [{ require_prior: "make clean *", scope: shell, per: session }],
        }
      - { pattern: resend, conditions: [{ require_prior: post, same: [to] }] }
    allow:
      - pattern: "*"
      - { pattern: browse, mark: untrusted }
    quotas:
      - { pattern: refund, sum: amount, per: [args.customer], max: 500, window: 1d, over: deny }
agents:
  intern:
    override:
      - scope: shell
        deny: [{ pattern: "npm publish *" }]
        allow: [{ pattern: "*" }]
