# Run with `tollbar test`. Requests are only judged, never carried out.
policy: research.yaml

tests:
  # The web.
  - name: fetches a known source
    request: { tool: WebFetch, args: { url: "https://en.wikipedia.org/wiki/Toll_road" } }
    expect: ALLOW
  - name: searches
    request: { tool: web_search, args: { query: history of toll roads } }
    expect: ALLOW
  - name: a look-alike host is denied
    request: { scope: network, url: "https://en.wikipedia.org.example.net/" }
    expect: DENY
    expect_rule: ""
  - name: a known name before the @ is not the host
    request: { scope: network, url: "https://arxiv.org@example.net/" }
    expect: DENY
    expect_rule: ""
  - name: a site that takes uploads asks
    request: { scope: network, url: "https://gist.github.com/" }
    expect: REQUIRE_APPROVAL
  - name: this machine is off limits, however it is spelt
    request: { scope: network, url: "http://0x7f000001:8080/" }
    expect: DENY
    expect_reason_contains: Internal

  # The browser.
  - name: opens a known source
    request: { tool: browser_navigate, args: { url: "https://arxiv.org/list/cs.AI/recent" } }
    expect: ALLOW
  - name: does not open another site
    request: { tool: browser_navigate, args: { url: "https://shop.example.com/" } }
    expect: DENY
  - name: clicks
    request: { tool: browser_click, args: { element: Next page } }
    expect: ALLOW
  - name: typing asks
    request: { tool: browser_type, args: { text: hello } }
    expect: REQUIRE_APPROVAL
  - name: runs no script
    request: { tool: browser_evaluate, args: { function: "() => document.cookie" } }
    expect: DENY
    expect_reason_contains: scripts

  # Files and the shell.
  - name: keeps notes
    request: { tool: write_file, args: { path: notes/roads.md } }
    expect: ALLOW
  - name: writes nowhere else
    request: { tool: write_file, args: { path: notes/../tollbar.yaml } }
    expect: DENY
  - name: has no shell
    request: { scope: shell, command: "ls" }
    expect: DENY

  # Mail.
  - name: mails a colleague
    request: &mail { tool: send_email, args: { to: [ana@example.com] }, session_id: s }
    expect: ALLOW
  - name: mails nobody else
    request: { tool: send_email, args: { to: [ana@example.com, cy@example.net] } }
    expect: DENY
  - name: mail after a page asks
    prior: [{ tool: WebFetch, args: { url: "https://arxiv.org/abs/1" }, session_id: s }]
    request: *mail
    expect: REQUIRE_APPROVAL
  - name: mail after a subagent's search asks
    prior: [{ tool: web_search, session_id: helper, parent_session_id: s }]
    request: *mail
    expect: REQUIRE_APPROVAL

  # Limits.
  - name: a sixth search in ten seconds waits
    prior: [&search { tool: web_search }, *search, *search, *search, *search]
    request: { tool: web_search }
    expect: DENY
    expect_rule: "deny:ratelimit:search"
  - name: a session runs out
    prior: [{ scope: cost, est_cost: 4.9, session_id: s }]
    request: { scope: cost, est_cost: 0.25, session_id: s }
    expect: DENY
    expect_rule: "deny:cost:max_per_session"
