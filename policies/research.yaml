# A policy for a research agent that reads the web and keeps notes.
#
# Deny rules are tried first, then approval rules, then allow rules. What no rule allows is denied,
# so this agent has no shell.
#
# A page can tell the agent what to do, and any URL can carry data away. So list the sources that
# you trust. Tollbar sees the URL that is asked for, not where a redirect or a click leads.
tollbar: 1
name: research

# Tools such as WebFetch, browser_navigate and write_file are known by name. Place the others here.
tool_scope_map:
  - { pattern: web_search, scope: search }
  - { pattern: WebSearch, scope: search }

rules:
  # A scope of your own has its own rules and rate limit.
  - scope: search
    allow:
      - pattern: "*"
    rate_limit: { max_requests: 5, window: 10s }

  - scope: network
    # These stay shut even if you widen the allow rules.
    deny:
      - { domain: localhost, message: Internal hosts are off limits }
      - { domain: "*.internal", message: Internal hosts are off limits }
      - { domain: "127.*", message: Internal hosts are off limits }
      - { domain: "10.*", message: Internal hosts are off limits }
      - { domain: "169.254.*", message: Internal hosts are off limits }
      - { domain: "192.168.*", message: Internal hosts are off limits }
    require_approval:
      - { domain: "*.github.com", message: This site takes uploads }
    # `*.wikipedia.org` does not cover `wikipedia.org` itself.
    allow:
      - domain: wikipedia.org
      - domain: "*.wikipedia.org"
      - domain: arxiv.org
      - domain: "*.arxiv.org"
      - domain: api.crossref.org
      - domain: api.openalex.org
      - domain: pubmed.ncbi.nlm.nih.gov
    rate_limit: { max_requests: 60, window: 1m }

  # A browser tool is judged by its URL or, if it has none, by its name.
  - scope: browser
    deny:
      - { pattern: browser_evaluate, message: The agent runs no scripts in pages }
      - { pattern: browser_file_upload, message: The agent uploads nothing }
    require_approval:
      - { pattern: browser_type, message: What is typed into a page leaves this machine }
      - { pattern: browser_fill_form, message: What is typed into a page leaves this machine }
    allow:
      - domain: "*.wikipedia.org"
      - domain: arxiv.org
      - pattern: browser_click
      - pattern: browser_snapshot
      - pattern: browser_take_screenshot
      - pattern: browser_navigate_back
      - pattern: browser_close
    rate_limit: { max_requests: 30, window: 1m }

  # `./` is the project's root.
  - scope: filesystem
    require_approval:
      - { action: delete, paths: ["./notes/**"] }
    allow:
      - { action: read, paths: ["./notes/**", "./sources/**"] }
      - { action: write, paths: ["./notes/**"] }

  - scope: cost
    limits:
      alert_threshold: "$0.50" # A dearer action needs approval.
      max_per_action: "$2"
      max_per_session: "$5"
