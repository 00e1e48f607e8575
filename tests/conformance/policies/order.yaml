version: "1"
name: order
rules:
  - scope: queue
    allow:
      - pattern: "job *"
      - pattern: "job list"
    require_approval:
      - pattern: "job p*"
        message: Ask the on-call
      - pattern: "job pause"
    deny:
      - pattern: "job purge *"
      - pattern: "job purge all"
  - scope: mailer
    allow:
      - pattern: "send *"
  - scope: queue
    deny:
      - pattern: "* all"
    allow:
      - pattern: "* list"
  - scope: archive
