tollbar: 1
name: support-agent
rules:
  - scope: tool
    deny:
      - pattern: send_mail
        when: { "*": { contains: [card, secret] } }
        message: Mail must hold no card number or secret.
      - pattern: refund
        when: { customer: { not_in: [{ $context: customer }] } }
        message: A refund goes only to this conversation's customer.
      - pattern: refund
        context: { user.role: { not_in: [support, lead] } }
        message: Only staff give refunds.

    require_approval:
      # Each role has a limit, which the program puts in the context.
      - pattern: refund
        when: { amount: { gt: { $context: user.refund_limit } } }
        conditions: &looked_up [{ require_prior: get_order, per: session, same: [customer, order] }]
        approvers: { group: finance, count: 2 }
      # A page can hold instructions, so from then on a person reads what is sent.
      - pattern: send_mail
        conditions: [{ marked: untrusted }]

    allow:
      - pattern: get_order
        when: { customer: { equals: { $context: customer } } }
      - pattern: refund
        conditions: *looked_up
      - pattern: read_page
        mark: untrusted
      - pattern: send_mail

    quotas:
      - { pattern: refund, sum: amount, per: [args.customer], max: 500, window: 1d }
