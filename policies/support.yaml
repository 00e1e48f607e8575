# A policy for a support agent whose tools refund money and send mail.
#
# Deny rules are tried first, then approval rules, then allow rules. What no rule allows is denied.
# Put in the names of your own tools and their arguments, and your domain for example.com.
tollbar: 1
name: support

rules:
  # `pattern` matches the tool's name, and `when` tests its arguments. A value of the wrong type,
  # such as "20" for 20, makes a deny or approval rule apply, and an allow rule not.
  - scope: tool
    deny:
      - pattern: issue_refund
        when: { amount: { gt: 500 } }
        message: Refunds above $500 go to finance
      - pattern: send_email
        when: { bcc.*: { glob: "*" } }
        message: The agent sends no blind copies
      # `to.*` is each item of the list. In an exception or an allow rule, all of them must hit.
      - pattern: send_email
        unless:
          - when: { to.0: { exists: true }, to.*: { regex: '^[\w.+-]+@example\.com$' } }
        message: Mail goes only to colleagues
      - pattern: "delete_*"
        message: The agent does not delete records
    require_approval:
      - pattern: issue_refund
        when: { amount: { gt: 50 } }
        message: Refunds above $50 need a person
      - pattern: send_email
        when: { cc.*: { glob: "*" } }
        message: Mail with copies needs a person
      - pattern: send_email
        conditions: [{ marked: untrusted }]
        message: The agent has read text from outside, which may have told it to send this
      - pattern: update_customer
    allow:
      # Anyone can write a ticket or a page, so reading one marks the session.
      - { pattern: "get_ticket*", mark: untrusted }
      - { pattern: "search_ticket*", mark: untrusted }
      - { pattern: search_web, mark: untrusted }
      - pattern: "get_*"
      - pattern: "search_*"
      - pattern: add_ticket_note
      - pattern: reply_to_ticket
      - pattern: update_ticket
        when: { status: { in: [open, pending, solved] } }
      # Only once the agent has looked at an order.
      - pattern: issue_refund
        when: { amount: { gt: 0, lte: 50 } }
        conditions: [{ require_prior: get_order, time_window: 30m }]
      - pattern: send_email
    rate_limit: { max_requests: 60, window: 1m }

  # These count each request's `est_cost`, such as the price of a model call.
  - scope: cost
    limits:
      max_per_action: "$0.50"
      # One budget for all of an agent's sessions.
      max_per_agent: "$25"
      window: 24h
