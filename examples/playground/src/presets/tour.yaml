# Deny rules are tried first, then approval, then allow.
# What no rule allows is denied. Change anything you like.
tollbar: 1
name: tour
mode: enforce # or observe, to report without blocking

rules:
  - scope: shell
    deny:
      - pattern: "git push --force *"
        message: History is shared
    require_approval:
      - pattern: "git push *"
    allow:
      - pattern: "git *"
      - pattern: "npm test *"
      - pattern: "cat *"

  # These also judge the files that a command names.
  - scope: filesystem
    deny:
      - { paths: ["**/.env"], message: No secrets }
      - { paths: ["~/.ssh/**"], message: No keys }
    allow:
      - paths: ["./**"]
