tollbar: 1
rules:
  - scope: tool
    deny: [{ pattern: "*pay", when: { amount: { gt: 9000 } } }]
    require_approval:
      - { pattern: "*pay", when: { amount: { gt: 100 } } }
      - { pattern: "*pay", when: { amount: { gt: 1000 } }, approvers: { group: finance, count: 2 } }
    allow: [{ pattern: "*" }]
