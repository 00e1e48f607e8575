tollbar: 1
rules:
  - scope: cost
    limits: { max_per_session: 1, max_per_agent: 1.5, window: 1h }
  - scope: network
    allow: [{ domain: "*" }]
    rate_limit: { max_requests: 2, window: 1m }
  - scope: shell
    allow:
      - pattern: make test
      - { pattern: make deploy, conditions: [{ require_prior: make test, time_window: 10m }] }
