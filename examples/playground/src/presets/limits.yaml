# These rules remember earlier calls, so try a sequence.
tollbar: 1
name: limits

rules:
  - scope: tool
    require_approval:
      - pattern: send_mail
        conditions: [{ marked: untrusted }]
        message: The agent has read the web
    allow:
      - pattern: get_order
      - pattern: send_mail
      - { pattern: read_web, mark: untrusted }
      # Only for support staff, after a look at the order.
      - pattern: refund
        context: { user.role: { in: [support] } }
        conditions:
          - { require_prior: get_order, same: [order] }
    quotas:
      - pattern: refund
        sum: amount
        max: 500
        window: 1d
        over: require_approval

  - scope: cost
    limits: { max_per_session: "$1" }
