tollbar: 1
rules:
  - scope: tool
    allow: [{ pattern: "*" }]
    rate_limit: { max_requests: 2, window: 1h }
