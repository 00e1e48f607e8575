tollbar: 1
rules:
  - scope: tool
    require_approval:
      - { pattern: send_mail, conditions: [{ marked: untrusted }] }
      - pattern: refund
        when: { amount: { gt: { $context: refund_limit } } }
        approvers: { group: finance, count: 2 }
    allow:
      - { pattern: read_web, mark: untrusted }
      - pattern: send_mail
      - pattern: get_order
      - pattern: refund
        conditions: [{ require_prior: get_order, per: session, same: [order] }]
    quotas:
      - { pattern: refund, sum: amount, per: [args.customer], max: 500, window: 1d }
