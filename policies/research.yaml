# A policy for a research agent that reads the web and keeps notes.
#
# Deny rules are tried first, then approval rules, then allow rules. What no rule allows is denied,
# so this agent has no shell.
#
# A page can tell the agent what to do, and any URL can carry data away. So list the sources that
# you trust. Tollbar sees the URL that is asked for, not where a redirect or a click leads.
# Whatever the agent reads marks its session as `untrusted`, and from then on its mail asks.
tollbar: 1
name: research

# Tools such as WebFetch, browser_navigate and write_file are known by name. Place the others here.
tool_scope_map:
  - { pattern: web_search, scope: search }
  - { pattern: WebSearch, scope: search }
  - { pattern: send_email, scope: mail }

rules:
  # A scope of your own has its own rules and rate limit.
  - scope: search
    allow:
      - { pattern: "*", mark: untrusted }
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
      - { domain: "*.github.com", message: This site takes uploads, mark: untrusted }
    # `*.wikipedia.org` does not cover `wikipedia.org` itself.
    allow:
      - { domain: wikipedia.org, mark: untrusted }
      - { domain: "*.wikipedia.org", mark: untrusted }
      - { domain: arxiv.org, mark: untrusted }
      - { domain: "*.arxiv.org", mark: untrusted }
      - { domain: api.crossref.org, mark: untrusted }
      - { domain: api.openalex.org, mark: untrusted }
      - { domain: pubmed.ncbi.nlm.nih.gov, mark: untrusted }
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
      - { domain: "*.wikipedia.org", mark: untrusted }
      - { domain: arxiv.org, mark: untrusted }
      - { pattern: browser_click, mark: untrusted }
      - { pattern: browser_snapshot, mark: untrusted }
      - { pattern: browser_take_screenshot, mark: untrusted }
      - { pattern: browser_navigate_back, mark: untrusted }
      - pattern: browser_close
    rate_limit: { max_requests: 30, window: 1m }

  # `./` is the project's root.
  - scope: filesystem
    require_approval:
      - { action: delete, paths: ["./notes/**"] }
    allow:
      - { action: read, paths: ["./notes/**", "./sources/**"], mark: untrusted }
      - { action: write, paths: ["./notes/**"] }

  # Put in your own tool, and your domain for example.com.
  - scope: mail
    deny:
      - pattern: send_email
        unless:
          - when:
              to.0: { exists: true }
              to.*: { regex: '^[\w.+-]+@example\.com$' }
              cc: { exists: false }
              bcc: { exists: false }
        message: Mail goes only to colleagues, with no copies
    require_approval:
      - pattern: send_email
        conditions: [{ marked: untrusted }]
        message: The agent has read text from outside, which may have told it to send this
    allow:
      - pattern: send_email

  - scope: cost
    limits:
      alert_threshold: "$0.50" # A dearer action needs approval.
      max_per_action: "$2"
      max_per_session: "$5"
