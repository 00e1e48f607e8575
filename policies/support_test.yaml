# Run with `tollbar test`. Requests are only judged, never carried out.
policy: support.yaml

tests:
  # Looking things up.
  - name: reads an order
    request: { tool: get_order, args: { id: A-1001 } }
    expect: ALLOW
  - name: a tool with no rule is denied
    request: { tool: export_customers }
    expect: DENY
    expect_rule: ""
  - name: deletes nothing
    request: { tool: delete_customer }
    expect: DENY
    expect_reason_contains: delete

  # Refunds.
  - name: a small refund runs
    prior: [{ tool: get_order }]
    request: { tool: issue_refund, args: { amount: 50 } }
    expect: ALLOW
  - name: no refund before the order was read
    request: { tool: issue_refund, args: { amount: 50 } }
    expect: DENY
  - name: a larger refund asks
    prior: [{ tool: get_order }]
    request: { tool: issue_refund, args: { amount: 50.01 } }
    expect: REQUIRE_APPROVAL
  - name: a huge refund is denied
    prior: [{ tool: get_order }]
    request: { tool: issue_refund, args: { amount: 501 } }
    expect: DENY
    expect_reason_contains: finance
  - name: an amount given as text does not slip through
    prior: [{ tool: get_order }]
    request: { tool: issue_refund, args: { amount: "20" } }
    expect: DENY
  - name: a negative refund is denied
    prior: [{ tool: get_order }]
    request: { tool: issue_refund, args: { amount: -5 } }
    expect: DENY

  # Mail.
  - name: mail to colleagues runs
    request: { tool: send_email, args: { to: [ana@example.com, bo@example.com] } }
    expect: ALLOW
  - name: one outside recipient is denied
    request: { tool: send_email, args: { to: [ana@example.com, cy@example.net] } }
    expect: DENY
  - name: two addresses in one text are denied
    request: { tool: send_email, args: { to: ["cy@example.net, ana@example.com"] } }
    expect: DENY
  - name: a copy asks
    request: { tool: send_email, args: { to: [ana@example.com], cc: [cy@example.net] } }
    expect: REQUIRE_APPROVAL
  - name: empty lists of copies are none
    request: { tool: send_email, args: { to: [ana@example.com], cc: [], bcc: [] } }
    expect: ALLOW
  - name: no mail to nobody
    request: { tool: send_email, args: { to: [] } }
    expect: DENY
  - name: no blind copy as plain text
    request: { tool: send_email, args: { to: [ana@example.com], bcc: cy@example.net } }
    expect: DENY
  - name: no blind copies
    request: { tool: send_email, args: { to: [ana@example.com], bcc: [cy@example.net] } }
    expect: DENY
    expect_reason_contains: blind

  # Text from outside.
  - name: mail after a ticket asks
    prior: [{ tool: get_ticket, session_id: s }]
    request: { tool: send_email, args: { to: [ana@example.com] }, session_id: s }
    expect: REQUIRE_APPROVAL
    expect_reason_contains: outside
  - name: an outside recipient is still denied
    prior: [{ tool: get_ticket, session_id: s }]
    request: { tool: send_email, args: { to: [cy@example.net] }, session_id: s }
    expect: DENY
  - name: another session is not marked
    prior: [{ tool: get_ticket, session_id: s }]
    request: { tool: send_email, args: { to: [ana@example.com] }, session_id: t }
    expect: ALLOW
  - name: the ticket can still be answered
    prior: [{ tool: get_ticket, session_id: s }]
    request: { tool: reply_to_ticket, session_id: s }
    expect: ALLOW

  # The daily budget.
  - name: a new session does not renew it
    prior: [{ scope: cost, est_cost: 24.9, agent_id: a, session_id: one }]
    request: { scope: cost, est_cost: 0.2, agent_id: a, session_id: two }
    expect: DENY
    expect_rule: "deny:cost:max_per_agent"
  - name: another agent has its own
    prior: [{ scope: cost, est_cost: 24.9, agent_id: a }]
    request: { scope: cost, est_cost: 0.2, agent_id: b }
    expect: ALLOW
