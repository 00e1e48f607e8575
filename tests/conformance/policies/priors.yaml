tollbar: 1
rules:
  - scope: tool
    deny:
      - { pattern: ship, conditions: [{ require_prior: cancel, same: order }] }
    allow:
      - pattern: get_order
      - pattern: cancel
      - pattern: ship
      - { pattern: refund, conditions: [{ require_prior: get_order, per: session, same: [order] }] }
      - { pattern: note, conditions: [{ require_prior: get_order, per: session, time_window: 1m }] }
      - {
          pattern: swap,
          conditions: [{ require_prior: get_order, same: [order, context.user.id] }],
        }
      - { pattern: deploy, conditions: [{ require_prior: "make test *", scope: shell }] }
  - scope: shell
    allow:
      - pattern: "make *"
agents:
  triage:
    override_mode: replace
    override:
      - { scope: tool, allow: [{ pattern: get_order }] }
