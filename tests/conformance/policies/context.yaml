tollbar: 1
rules:
  - scope: tool
    deny:
      - { pattern: send_mail, when: { body: { contains: [secret, card] } } }
      - { pattern: post, when: { "*": { contains: [iban, email] } } }
      - { pattern: export, context: { user.plan: { equals: free } } }
      - { pattern: chat, context: { user.banned: { exists: true, equals: true } } }
      - { pattern: invite, when: { who: { in: { $context: blocked } } } }
      - { pattern: purge, unless: [{ context: { user.role: { equals: admin } } }] }
      - { pattern: erase, context: { roles.*: { not_in: [admin] } } }
      - { pattern: greet, context: { flags.*: { equals: banned } } }
    require_approval:
      - { pattern: refund, when: { amount: { gt: { $context: refund_limit } } } }
    allow:
      - { regex: "send_mail|post|export|chat|invite|purge" }
      - { pattern: get_order, when: { customer: { equals: { $context: user.id } } } }
      - { pattern: refund, context: { user.role: { in: [support, admin] } } }
      - { pattern: share, when: { with.*: { in: [everyone, { $context: user.team }] } } }
      - { pattern: reply, when: { to: { glob: { $context: addresses } } } }
      - { pattern: open, when: { name: { regex: { $context: names } } } }
      - { pattern: audit, context: { user.org: { equals: { $context: tenant } } } }
      - { regex: "erase|greet" }
      - { pattern: grant, context: { roles.*: { in: [admin] } } }
  - scope: shell
    allow:
      - { pattern: "make *", context: { env: { equals: dev } } }
