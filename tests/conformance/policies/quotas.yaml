tollbar: 1
rules:
  - scope: tool
    deny:
      - { pattern: refund, when: { reason: { equals: fraud } } }
    require_approval:
      - { pattern: refund, when: { reason: { equals: goodwill } } }
    allow:
      - pattern: "*"
    quotas:
      - { pattern: refund, sum: amount, per: [args.customer], max: 500, window: 1d }
      - {
          pattern: credit,
          sum: amount,
          per: args.customer,
          max: 100,
          window: 1d,
          over: require_approval,
        }
      - { pattern: credit, sum: amount, per: args.customer, max: 300, window: 1d }
      - { pattern: tip, sum: args.bill.tip, max: 0.3, window: 1h, message: Enough tips. }
      - { pattern: send_mail, per: session, max: 2 }
      - { pattern: export, per: [agent, context.user.id], max: 1, window: 1h }
      - { pattern: search, max: 2, window: 1m }
      - { pattern: search, max: 3, window: 1h }
      - { pattern: mcp__bank__pay, max: 1, window: 1h }
  - scope: shell
    allow:
      - pattern: "*"
    quotas:
      - { pattern: "git push *", max: 1, window: 1h }
  - scope: network
    allow:
      - domain: "*"
    quotas:
      - { max: 1, window: 1h }
agents:
  junior:
    override:
      - scope: tool
        allow: [{ pattern: "*" }]
        quotas: [{ pattern: refund, sum: amount, per: agent, max: 600, window: 1d }]
