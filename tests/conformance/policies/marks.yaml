tollbar: 1
rules:
  - scope: tool
    deny:
      - { pattern: read_web, when: { page: { equals: banned } } }
      - { pattern: post, conditions: [{ marked: untrusted }, { marked: private }] }
    require_approval:
      - { pattern: send_mail, conditions: [{ marked: untrusted }] }
      - { pattern: read_web, when: { page: { equals: odd } } }
    allow:
      - pattern: "*"
      - { pattern: read_web, mark: untrusted }
      - { pattern: read_file_of, when: { owner: { equals: hr } }, mark: private }
  - scope: shell
    allow:
      - pattern: "*"
      - { pattern: "gh issue view *", mark: untrusted }
  - scope: network
    allow:
      - domain: docs.example
      - { domain: forum.example, mark: [untrusted] }
agents:
  reader:
    override:
      - { scope: tool, allow: [{ pattern: read_web }] }
