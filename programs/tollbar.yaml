# Tollbar itself. What changes its policy, store, keys or hooks is also `unknown`, so that no policy
# lets an agent loosen its own rules by allowing an effect.

.change: &change { effect: [system, unknown] }

tollbar:
  package: npm
  options:
    -p, --policy FILE: read
    --store STORE: source read
    --file FILE: read
    --root DIR:
    --home DIR:
    --tenant NAME:
  commands:
    explain: inspect
    schema: inspect
    help: inspect
    validate: { effect: inspect, operands: [read...] }
    test:
      effect: inspect
      options:
        --format FORMAT:
      operands: [read...]
    programs:
      effect: inspect
      flags: --check
      forms:
        - { with: --check, operands: [read...] }
    check:
      effect: inspect
      cases:
        - { with: --store, effect: [system, unknown] } # It books costs and uses up approvals.
    replay: query
    diff: { effect: query, options: { --from SOURCE: source read }, operands: [read...] }
    doctor: { effect: query, options: { --settings FILE: run read } } # It runs the hooks that it finds.
    init: *change
    allow: *change
    import: *change
    trust: { <<: *change, flags: --dry-run, cases: [{ with: --dry-run, effect: inspect }] }
    learn:
      effect: unknown # On a terminal it offers to write, and an agent may have one.
      flags: --write --local
      cases:
        - { with: --write or --local, effect: [system, unknown] }
    pause: { <<: *change, flags: --list, cases: [{ with: --list, effect: query }] }
    resume: *change
    serve: *change
    mcp: { effect: [run, unknown], operands: [command] }
    pins: { commands: { list: query, accept: *change } }
    notices: { commands: { send: { effect: [publish, unknown] } } }
    hook:
      commands:
        install: &settings
          <<: *change
          options:
            --settings FILE: read
          flags: --user --no-store --dry-run
          cases:
            - { with: --dry-run, effect: inspect }
        uninstall: *settings
        "*": *change
    approvals: { commands: { list: query, approve: *change, deny: *change } }
    audit:
      commands:
        list: query
        stats: query
        export: query
        verify: query
        report: query
        keygen: *change
        checkpoint: { effect: [secret, unknown] }
        prune: { effect: [system, discard, unknown] }
    keys:
      commands:
        list: query
        create, add: { effect: [system, secret, unknown] }
        revoke: *change
    reviewers: { commands: { list: query, add: *change, remove: *change } }
    tools: { commands: { list: query, add: *change, remove: *change } }
    tenants: { commands: { list: query, show: query, "add, set": *change, remove: *change } }
    policy:
      commands:
        history, show: query
        rollback: *change
        shadow: { commands: { list: query, "start, stop, promote": *change } }
  examples:
    tollbar explain 'git push': inspect
    tollbar check -p strict.yaml 'git push': inspect, read strict.yaml
    tollbar check --store tollbar.db 'git push': system, unknown
    tollbar programs --check acme.yaml: inspect, read acme.yaml
    tollbar audit list -n 5: query
    tollbar hook install claude-code --dry-run: inspect
    tollbar hook uninstall claude-code: system, unknown
    tollbar init --force: system, unknown
    tollbar approvals approve 42: system, unknown
    tollbar keys create --role admin: system, secret, unknown
    tollbar reviewers add ana --slack-user U012AB3CD: system, unknown
    tollbar trust: system, unknown
    tollbar trust --dry-run: inspect
    tollbar allow 'git push': system, unknown
    tollbar import codex: system, unknown
    tollbar learn: unknown
    tollbar learn --local: system, unknown
    tollbar diff old.yaml new.yaml: query, read old.yaml
    tollbar pause --list: query
    tollbar pause --agent coder: system, unknown
    tollbar resume --agent coder: system, unknown
    tollbar pins list: query
    tollbar pins accept files: system, unknown
    tollbar serve: system, unknown
    tollbar policy history: query
    tollbar policy rollback 3: system, unknown
    tollbar policy shadow promote: system, unknown
