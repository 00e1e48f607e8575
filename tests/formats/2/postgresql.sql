

CREATE TABLE public.tollbar_approvals (
    tenant text NOT NULL,
    id text NOT NULL,
    digest text NOT NULL,
    agent_id text NOT NULL,
    state text NOT NULL,
    expires bigint NOT NULL,
    body text NOT NULL,
    signers text DEFAULT '[]'::text NOT NULL,
    on_answer text DEFAULT '[]'::text NOT NULL,
    created_at bigint DEFAULT 0 NOT NULL
);

CREATE TABLE public.tollbar_chains (
    tenant text NOT NULL,
    seq bigint NOT NULL,
    hash text NOT NULL,
    allowed bigint DEFAULT 0 NOT NULL,
    denied bigint DEFAULT 0 NOT NULL,
    asked bigint DEFAULT 0 NOT NULL,
    answered bigint DEFAULT 0 NOT NULL,
    summed bigint DEFAULT 0 NOT NULL
);

CREATE TABLE public.tollbar_differences (
    tenant text NOT NULL,
    seq bigint NOT NULL,
    kind text NOT NULL,
    body text NOT NULL
);

CREATE TABLE public.tollbar_invocations (
    tenant text NOT NULL,
    id text NOT NULL,
    state text NOT NULL,
    due bigint NOT NULL,
    request text NOT NULL,
    body text NOT NULL
);

CREATE TABLE public.tollbar_keys (
    id text NOT NULL,
    hash text NOT NULL,
    body text NOT NULL,
    may_act_as text DEFAULT '[]'::text NOT NULL,
    reviewer_groups text DEFAULT '[]'::text NOT NULL,
    account_name text DEFAULT ''::text NOT NULL
);

CREATE TABLE public.tollbar_ledger (
    tenant text NOT NULL,
    name text NOT NULL,
    expires bigint NOT NULL,
    body text NOT NULL
);

CREATE TABLE public.tollbar_logins (
    hash text NOT NULL,
    key_id text NOT NULL,
    expires bigint NOT NULL
);

CREATE TABLE public.tollbar_outbox (
    id text NOT NULL,
    due bigint NOT NULL,
    attempts bigint NOT NULL,
    recipient text NOT NULL,
    body text NOT NULL,
    last_error text NOT NULL,
    queue text DEFAULT 'approval:'::text NOT NULL
);

CREATE TABLE public.tollbar_outbox_holds (
    queue text NOT NULL,
    held_until bigint NOT NULL
);

CREATE TABLE public.tollbar_pins (
    tenant text NOT NULL,
    id text NOT NULL,
    body text NOT NULL
);

CREATE TABLE public.tollbar_policies (
    tenant text NOT NULL,
    digest text NOT NULL,
    policy text NOT NULL
);

CREATE TABLE public.tollbar_policy_versions (
    tenant text NOT NULL,
    version bigint NOT NULL,
    at bigint NOT NULL,
    digest text NOT NULL,
    author text NOT NULL,
    note text NOT NULL,
    policy text NOT NULL
);

CREATE TABLE public.tollbar_records (
    tenant text NOT NULL,
    seq bigint NOT NULL,
    id text NOT NULL,
    at bigint NOT NULL,
    agent_id text NOT NULL,
    session_id text NOT NULL,
    parent_session_id text NOT NULL,
    decision text NOT NULL,
    scope text NOT NULL,
    line text NOT NULL,
    transport text NOT NULL,
    subagent text NOT NULL,
    category bigint DEFAULT 0 NOT NULL,
    topic text DEFAULT ''::text NOT NULL,
    cost bigint DEFAULT 0 NOT NULL,
    waited bigint DEFAULT 0 NOT NULL,
    settled bigint DEFAULT 0 NOT NULL
);

CREATE TABLE public.tollbar_reviewers (
    tenant text NOT NULL,
    kind text NOT NULL,
    value text NOT NULL,
    reviewer text NOT NULL
);

CREATE TABLE public.tollbar_schema (
    version bigint NOT NULL
);

CREATE TABLE public.tollbar_session_totals (
    tenant text NOT NULL,
    span bigint NOT NULL,
    start bigint NOT NULL,
    session_id text NOT NULL,
    digest text NOT NULL,
    parent_session_id text NOT NULL,
    agent_id text NOT NULL,
    subagent text NOT NULL,
    transport text NOT NULL,
    decision text NOT NULL,
    records bigint NOT NULL,
    first_at bigint NOT NULL,
    last_at bigint NOT NULL,
    first_seq bigint NOT NULL,
    cost double precision DEFAULT 0 NOT NULL
);

CREATE TABLE public.tollbar_shadows (
    tenant text NOT NULL,
    started bigint NOT NULL,
    compared_through bigint NOT NULL,
    at bigint NOT NULL,
    digest text NOT NULL,
    author text NOT NULL,
    counts text NOT NULL,
    policy text NOT NULL
);

CREATE TABLE public.tollbar_tenant_totals (
    tenant text NOT NULL,
    span bigint NOT NULL,
    start bigint NOT NULL,
    outcome text NOT NULL,
    agent_id text NOT NULL,
    topic text NOT NULL,
    records bigint NOT NULL,
    cost double precision NOT NULL,
    waited bigint NOT NULL
);

CREATE TABLE public.tollbar_tools (
    tenant text NOT NULL,
    id text NOT NULL,
    name text NOT NULL,
    body text NOT NULL
);

INSERT INTO public.tollbar_approvals VALUES ('local', 'ap_bf9bec312744fcebdf5d8c1c722edc9e', '89782abdaad7935ab21d1ead3578ce15fea8af9937dc5cae07415e272bd3408f', '', 'pending', 1798726190642, '{"id":"ap_bf9bec312744fcebdf5d8c1c722edc9e","state":"pending","digest":"89782abdaad7935ab21d1ead3578ce15fea8af9937dc5cae07415e272bd3408f","agent_id":"","request":{"command":"git push pending","scope":"shell"},"matched_rule":"require_approval:shell:git push *","reason":"Approval is required by the rule on line 5","created_at":1798722590642,"expires_at":1798726190642}', '[]', '[]', 1798722590642);
INSERT INTO public.tollbar_approvals VALUES ('local', 'ap_6530d2d30fad84c5ff70cf8abc22954f', 'accbacde38d17bc040416595ea92d7f4a895de2eea3b43d8b8454c52111dce25', '', 'approved', 1798722890656, '{"id":"ap_6530d2d30fad84c5ff70cf8abc22954f","state":"approved","digest":"accbacde38d17bc040416595ea92d7f4a895de2eea3b43d8b8454c52111dce25","agent_id":"","request":{"command":"git push approved","scope":"shell"},"matched_rule":"require_approval:shell:git push *","reason":"Approval is required by the rule on line 5","created_at":1798722590519,"expires_at":1798722890656,"resolution":{"approved":true,"by":"admin","comment":"é","at":1798722590656}}', '[{"by":"admin","groups":[],"credential":{"key_id":"given","aliases":[],"slack_user":null},"revision":0,"time_left":3599863}]', '[]', 1798722590519);
INSERT INTO public.tollbar_approvals VALUES ('local', 'ap_701228ef5da12b7cc17b8ccdc3dc535f', '7175860f2ed2e02b2fb0d8473be408ddd8b30c7c662adce5bb24fff3dc8b0265', '', 'denied', 1798722890673, '{"id":"ap_701228ef5da12b7cc17b8ccdc3dc535f","state":"denied","digest":"7175860f2ed2e02b2fb0d8473be408ddd8b30c7c662adce5bb24fff3dc8b0265","agent_id":"","request":{"command":"git push denied","scope":"shell"},"matched_rule":"require_approval:shell:git push *","reason":"Approval is required by the rule on line 5","created_at":1798722590591,"expires_at":1798722890673,"resolution":{"approved":false,"by":"admin","comment":"","at":1798722590673}}', '[]', '[]', 1798722590591);
INSERT INTO public.tollbar_approvals VALUES ('local', 'ap_fb94c678d46707f0fe7b7752c0a3cecd', '6be09276bde4fb09f8c4bbf68e9c7ec3430ed92e8b555baf45c12fa4c6eadd1f', 'clerk', 'pending', 1798726191178, '{"id":"ap_fb94c678d46707f0fe7b7752c0a3cecd","state":"pending","digest":"6be09276bde4fb09f8c4bbf68e9c7ec3430ed92e8b555baf45c12fa4c6eadd1f","agent_id":"clerk","request":{"agent_id":"clerk","args":{"amount":600},"meta":{"idempotency":"once:93b85590340424534f47a79d"},"session_id":"f266f1ec-56ca-46cc-a03c-d7c9c2c0e89f","tool":"pay"},"matched_rule":"require_approval:tool:*","reason":"Approval is required by the rule on line 14: `pay`","created_at":1798722591178,"expires_at":1798726191178}', '[]', '[]', 1798722591178);
INSERT INTO public.tollbar_approvals VALUES ('shop', 'ap_4e670a8ac04becc3eb10cb9405c90a05', '245ec2acc6245fe641018d6877dd28fc9c53c6235b22fdd1ff910ed96e065063', '', 'pending', 1798726191700, '{"id":"ap_4e670a8ac04becc3eb10cb9405c90a05","state":"pending","digest":"245ec2acc6245fe641018d6877dd28fc9c53c6235b22fdd1ff910ed96e065063","agent_id":"","request":{"args":{"amount":300,"card":"[REDACTED:card]","customer":"c","order":1},"context":{"refund_limit":100,"user":{"id":"cy"}},"session_id":"s","tool":"refund"},"matched_rule":"require_approval:tool:refund","reason":"Approval is required by the rule on line 6: `refund`. It needs 2 people from finance","created_at":1798722591700,"expires_at":1798726191700,"approvers":[{"group":"finance","count":2,"missing":1}],"approved_by":[{"approved":true,"by":"ana","comment":"","at":1798722591748,"groups":["finance"]}],"original_args":{"amount":400,"card":"[REDACTED:card]","customer":"c","order":1},"revision":1,"requester":"3d30f595070e858a9573e432377bea27a7fb1a19aa298943e414d3c839d34783"}', '[{"by":"ana","groups":["finance"],"credential":{"key_id":"key_0e393ffe2b8f","aliases":[],"slack_user":null},"revision":1,"time_left":3599952}]', '[{"kind":"webhook","url":"http://127.0.0.1:43585","level":"","timeout":10000,"group":"","authorization":""}]', 1798722591700);

INSERT INTO public.tollbar_chains VALUES ('shop', 13, '8053b8234ea3cf20adcc828a0b99d930cd9858590a4661a9bc359cea7630fbf3', 4, 0, 1, 1, 0);
INSERT INTO public.tollbar_chains VALUES ('acme', 5, '8b749886a848681dca20d3fdf422cdf28f71ae84620c257adf4c5db9d98e413e', 1, 0, 0, 0, 0);
INSERT INTO public.tollbar_chains VALUES ('local', 20, '34c0118dfc952ed0bdaa5b2380bac63959c2b8fd990a10d6836df9b610a37ce5', 5, 1, 4, 2, 0);

INSERT INTO public.tollbar_differences VALUES ('acme', 5, 'stricter', '{"seq":5,"kind":"stricter","decision":"DENY","matched_rule":"","reason":"No rule allows this"}');

INSERT INTO public.tollbar_invocations VALUES ('local', 'ap_fb94c678d46707f0fe7b7752c0a3cecd', 'pending', 0, '{"tool":"pay","args":{"amount":600},"agent_id":"clerk","session_id":"f266f1ec-56ca-46cc-a03c-d7c9c2c0e89f","meta":{"idempotency":"once:93b85590340424534f47a79d"}}', '{"id":"ap_fb94c678d46707f0fe7b7752c0a3cecd","state":"pending","result":null,"error":null,"agent_id":"clerk","record_id":null,"key_id":"given","run_id":"f266f1ec-56ca-46cc-a03c-d7c9c2c0e89f","tool_id":"1080ff5a-b842-43d7-a3e5-6ad0c59c8b7f","tool_name":"pay","digest":"5b42fa4ba4447a2db80c7e6bcf26f6934f4f82e5ebf2d343fa77615f70bb174d","due":0}');

INSERT INTO public.tollbar_keys VALUES ('key_ef5afd721a5b', 'ef5afd721a5bdd7fc6d4c83210d7d87ca99a6e50c6a93e524b4a284ea5d48519', '{"id":"key_ef5afd721a5b","role":"agent","name":"clerk","tenant":"local","created_at":1798722589589,"revoked_at":null,"expires_at":32472144000000}', '[]', '[]', '');
INSERT INTO public.tollbar_keys VALUES ('key_0e393ffe2b8f', '0e393ffe2b8f60eb8507d6da4bb472fa852cc6620ad42b68456f9f1ee283c1ec', '{"id":"key_0e393ffe2b8f","role":"reviewer","name":"ana","tenant":"shop","created_at":1798722591308,"revoked_at":null}', '[]', '["finance"]', '');
INSERT INTO public.tollbar_keys VALUES ('key_d830ee597488', 'd830ee5974882c2ffd04cb66cdb3cc9714212043a71433f792688c5ce0e5fb52', '{"id":"key_d830ee597488","role":"reviewer","name":"bo","tenant":"shop","created_at":1798722591445,"revoked_at":null}', '[]', '["finance"]', '');
INSERT INTO public.tollbar_keys VALUES ('key_e7b28de8c602', 'e7b28de8c6029b6dd64d83250dae6da953341018537093f27f30238565ed363e', '{"id":"key_e7b28de8c602","role":"agent","name":"gone","tenant":"local","created_at":1798722592471,"revoked_at":1798722592639}', '[]', '[]', '');

INSERT INTO public.tollbar_ledger VALUES ('acme', 'clock', 9223372036854775807, '[1798722592191,0,0,0,0]');
INSERT INTO public.tollbar_ledger VALUES ('local', 'clock', 9223372036854775807, '[1798722592652,0,0,0,0]');
INSERT INTO public.tollbar_ledger VALUES ('local', 'booking:rc_01a2cc3897f7ec4cb6705dbed7bb0ac6', 1798808990711, '{"cost":8000000000,"at":1798722590711,"accounts":[{"key":{"kind":"session_spend","owner":"s","scope":"cost","detail":""},"lifetime":86400000,"amount":0}]}');
INSERT INTO public.tollbar_ledger VALUES ('local', 'entry:26b3fe0e2fc065a8fe6144c4da4baf563ecf9c7c08e37d5aba9e25b0f1c695b6', 1798808990711, '[8000000000,1798722590711,1798808990711,{"kind":"session_spend","owner":"s","scope":"cost","detail":""}]');
INSERT INTO public.tollbar_ledger VALUES ('local', 'call:e2d9a627a065d997be7d5d342e2b736102daa95a8ed7a6be604bcd9ca8de413c', 1798808990777, '{"expires":1798808990777,"decision":"ALLOW","id":"rc_01a2cc389839950e84d808714fce6b8b","approval_id":null,"is_counted":true,"has_used_approval":false}');
INSERT INTO public.tollbar_ledger VALUES ('local', 'call:ef6e719d3ec084ec06e2d0d12556d7946677777d3d073b71741b966c4273c0a6', 1798808990787, '{"expires":1798808990787,"decision":"ALLOW","id":"rc_01a2cc389843bea9e7f512b0234f93c3","approval_id":null,"is_counted":true,"has_used_approval":false}');
INSERT INTO public.tollbar_ledger VALUES ('local', 'entry:49977f2c5dd76ebdc697981dd1c80a3d21694ffe5ada45d4a9bde532792b7a1d', 1798726190777, '[2,1798722590777,1798726190777,{"kind":"rate","owner":"","scope":"mail","detail":""}]');
INSERT INTO public.tollbar_ledger VALUES ('local', 'run:f266f1ec-56ca-46cc-a03c-d7c9c2c0e89f', 1801314591135, '{"id":"f266f1ec-56ca-46cc-a03c-d7c9c2c0e89f","agent_id":"clerk","parent_session_id":"","is_complete":false}');
INSERT INTO public.tollbar_ledger VALUES ('local', 'once:93b85590340424534f47a79de6a07c636b855238db6d487f8f9d319f242b72ea', 1801314591178, '["5b42fa4ba4447a2db80c7e6bcf26f6934f4f82e5ebf2d343fa77615f70bb174d","ap_fb94c678d46707f0fe7b7752c0a3cecd"]');
INSERT INTO public.tollbar_ledger VALUES ('shop', 'entry:bfe7f1436b7e7e6a9cddc652989b8b81432856566bd48da4e9e8e55a07b10f69', 1798726191535, '[1,1798722591535,1798726191535,{"kind":"history","owner":"s","scope":"tool","detail":"8040f2d2d7963a42f653ddff58176192bcc7f11c65e3f72c2b8bae08575aaa5d"}]');
INSERT INTO public.tollbar_ledger VALUES ('shop', 'entry:3dfed5baba8750f9eddab3744048699f142f87c4f3e2fa96caa9187924a85123', 1801318191589, '[11754370174336684964,1798722591589,1801318191589,{"kind":"session_link","owner":"a5f63ab5c0d444cf","scope":"","detail":""}]');
INSERT INTO public.tollbar_ledger VALUES ('shop', 'entry:e9dd907eedf8d162590a0adb487fc778aadc96f3fa8e9a654b8ad8ccf5257b88', 1801318191589, '[1,1798722591589,1801318191589,{"kind":"mark","owner":"a31fe9656fc8d3a4","scope":"untrusted","detail":""}]');
INSERT INTO public.tollbar_ledger VALUES ('shop', 'booking:rc_01a2cc389baf37353b9565731bea79df', 1798808991663, '{"cost":0,"at":1798722591663,"accounts":[{"key":{"kind":"quota","owner":"702bed3be431933ce26c2e278fccd9f17ec89cde94cb2608c4205e2d9f2da5b0","scope":"","detail":""},"lifetime":86400000,"amount":90000000}]}');
INSERT INTO public.tollbar_ledger VALUES ('shop', 'entry:4833745021caf19612af60c9eae8a90363c71c79b19e7b885e5a5225dc3cbe23', 1798808991663, '[90000000,1798722591663,1798808991663,{"kind":"quota","owner":"702bed3be431933ce26c2e278fccd9f17ec89cde94cb2608c4205e2d9f2da5b0","scope":"0","detail":""}]');
INSERT INTO public.tollbar_ledger VALUES ('shop', 'entry:52271ab26358e6372e24754d4d51d7abb3fe9e6b95683e726b8223157b5a5ad7', 1801318191854, '[7801865622717883349,1798722591854,1801318191854,{"kind":"session_link","owner":"d366a4f454aac1aa","scope":"","detail":""}]');
INSERT INTO public.tollbar_ledger VALUES ('shop', 'clock', 9223372036854775807, '[1798722592069,0,0,0,0]');
INSERT INTO public.tollbar_ledger VALUES ('shop', 'pauses', 9223372036854775807, '[{"agent_id":"rogue","by":"ana","reason":"é","at":1798722591987},{"session_id":"top","children":["mid"],"by":"ana","reason":"","at":1798722592017}]');

INSERT INTO public.tollbar_outbox VALUES ('nt_01a2cc3898638b2358a915faa66d0c95', 1798722593989, 2, '{"kind":"webhook","url":"http://127.0.0.1:43585","level":"","timeout":10000,"group":"","authorization":""}', '{"type":"denied","record":{"id":"rc_01a2cc3898630cc4a033ded1ba728418","at":1798722590819,"kind":"check","tenant":"local","request":{"command":"sudo id","scope":"shell"},"decision":"DENY","matched_rule":"deny:shell:sudo *","reason":"Denied by the rule on line 4","policy_digest":"685a5903e970afa663c4f29ed5d2ecfcd7ef812aa0880ab405879751457ff620","duration_us":9225}}', 'the webhook answered 500 Internal Server Error', 'denied:14d3e13b2034fe9b');

INSERT INTO public.tollbar_policies VALUES ('acme', '1e045327f0ed92b7b8c3fc8f5e449f6f8e823d336a1cd29c7f8c0d0e7a4db7a5', 'tollbar: 1
rules:
  - scope: shell
    deny: [{ pattern: "sudo *" }]
    require_approval: [{ pattern: "git push *" }]
    allow: [{ pattern: "ls *" }, { pattern: "cat *" }, { pattern: "git status *" }]
  - scope: filesystem
    allow: [{ paths: ["./**"] }]
  - scope: mail
    allow: [{ pattern: send }]
    rate_limit: { max_requests: 2, window: 1h }
  - scope: tool
    deny: [{ pattern: pay, when: { amount: { gt: 9000 } } }]
    require_approval: [{ pattern: "*", when: { amount: { gt: 500 } } }]
    allow: [{ pattern: "*" }]
  - scope: cost
    limits: { max_per_session: 10 }
');
INSERT INTO public.tollbar_policies VALUES ('shop', '4b87e4783961d273916a4038a0305a83429548f37548491fce7ac06dee89ef48', 'tollbar: 1
rules:
  - scope: tool
    require_approval:
      - { pattern: send_mail, conditions: [{ marked: untrusted }] }
      - pattern: refund
        when: { amount: { gt: { $context: refund_limit } } }
        approvers: { group: finance, count: 2 }
    allow:
      - { pattern: read_web, mark: untrusted }
      - pattern: send_mail
      - pattern: get_order
      - pattern: refund
        conditions: [{ require_prior: get_order, per: session, same: [order] }]
    quotas:
      - { pattern: refund, sum: amount, per: [args.customer], max: 500, window: 1d }
notifications: { on_answer: [{ type: webhook, url: "http://127.0.0.1:43585" }] }');

INSERT INTO public.tollbar_policy_versions VALUES ('acme', 1, 1798722588949, '1e045327f0ed92b7b8c3fc8f5e449f6f8e823d336a1cd29c7f8c0d0e7a4db7a5', 'cli', 'Added the tenant', 'tollbar: 1
rules:
  - scope: shell
    deny: [{ pattern: "sudo *" }]
    require_approval: [{ pattern: "git push *" }]
    allow: [{ pattern: "ls *" }, { pattern: "cat *" }, { pattern: "git status *" }]
  - scope: filesystem
    allow: [{ paths: ["./**"] }]
  - scope: mail
    allow: [{ pattern: send }]
    rate_limit: { max_requests: 2, window: 1h }
  - scope: tool
    deny: [{ pattern: pay, when: { amount: { gt: 9000 } } }]
    require_approval: [{ pattern: "*", when: { amount: { gt: 500 } } }]
    allow: [{ pattern: "*" }]
  - scope: cost
    limits: { max_per_session: 10 }
');
INSERT INTO public.tollbar_policy_versions VALUES ('acme', 2, 1798722589041, '535ace7c9b637c04c65f75acc989a1aa538d06deb82a8474f973360c3ef37e8b', 'cli', 'Changed the policy', 'tollbar: 1
rules:
  - scope: tool
    require_approval:
      - { pattern: send_mail, conditions: [{ marked: untrusted }] }
      - pattern: refund
        when: { amount: { gt: { $context: refund_limit } } }
        approvers: { group: finance, count: 2 }
    allow:
      - { pattern: read_web, mark: untrusted }
      - pattern: send_mail
      - pattern: get_order
      - pattern: refund
        conditions: [{ require_prior: get_order, per: session, same: [order] }]
    quotas:
      - { pattern: refund, sum: amount, per: [args.customer], max: 500, window: 1d }
');
INSERT INTO public.tollbar_policy_versions VALUES ('acme', 3, 1798722589176, '1e045327f0ed92b7b8c3fc8f5e449f6f8e823d336a1cd29c7f8c0d0e7a4db7a5', 'ana', 'Rolled back to version 1', 'tollbar: 1
rules:
  - scope: shell
    deny: [{ pattern: "sudo *" }]
    require_approval: [{ pattern: "git push *" }]
    allow: [{ pattern: "ls *" }, { pattern: "cat *" }, { pattern: "git status *" }]
  - scope: filesystem
    allow: [{ paths: ["./**"] }]
  - scope: mail
    allow: [{ pattern: send }]
    rate_limit: { max_requests: 2, window: 1h }
  - scope: tool
    deny: [{ pattern: pay, when: { amount: { gt: 9000 } } }]
    require_approval: [{ pattern: "*", when: { amount: { gt: 500 } } }]
    allow: [{ pattern: "*" }]
  - scope: cost
    limits: { max_per_session: 10 }
');
INSERT INTO public.tollbar_policy_versions VALUES ('shop', 1, 1798722589486, '4b87e4783961d273916a4038a0305a83429548f37548491fce7ac06dee89ef48', 'cli', 'Added the tenant', 'tollbar: 1
rules:
  - scope: tool
    require_approval:
      - { pattern: send_mail, conditions: [{ marked: untrusted }] }
      - pattern: refund
        when: { amount: { gt: { $context: refund_limit } } }
        approvers: { group: finance, count: 2 }
    allow:
      - { pattern: read_web, mark: untrusted }
      - pattern: send_mail
      - pattern: get_order
      - pattern: refund
        conditions: [{ require_prior: get_order, per: session, same: [order] }]
    quotas:
      - { pattern: refund, sum: amount, per: [args.customer], max: 500, window: 1d }
notifications: { on_answer: [{ type: webhook, url: "http://127.0.0.1:43585" }] }');
INSERT INTO public.tollbar_policy_versions VALUES ('local', 1, 1798722589980, '685a5903e970afa663c4f29ed5d2ecfcd7ef812aa0880ab405879751457ff620', 'server', 'Loaded the policy', 'tollbar: 1
rules:
  - scope: shell
    deny: [{ pattern: "sudo *" }]
    require_approval: [{ pattern: "git push *" }]
    allow: [{ pattern: "ls *" }, { pattern: "cat *" }, { pattern: "git status *" }]
  - scope: filesystem
    allow: [{ paths: ["./**"] }]
  - scope: mail
    allow: [{ pattern: send }]
    rate_limit: { max_requests: 2, window: 1h }
  - scope: tool
    deny: [{ pattern: pay, when: { amount: { gt: 9000 } } }]
    require_approval: [{ pattern: "*", when: { amount: { gt: 500 } } }]
    allow: [{ pattern: "*" }]
  - scope: cost
    limits: { max_per_session: 10 }
notifications: { on_deny: [{ type: webhook, url: "http://127.0.0.1:43585" }] }');

INSERT INTO public.tollbar_records VALUES ('acme', 1, 'rc_01a2cc389115f03a3fbdc43e34fe42ec', 1798722588949, '', '', '', 'change', '', '{"format":1,"seq":1,"prev_hash":"0000000000000000000000000000000000000000000000000000000000000000","id":"rc_01a2cc389115f03a3fbdc43e34fe42ec","at":1798722588949,"kind":"change","tenant":"acme","matched_rule":"tenant:added","reason":"Added the tenant: version 1 (1e045327f0ed) is in force","by":"cli","change":{"digest":"1e045327f0ed92b7b8c3fc8f5e449f6f8e823d336a1cd29c7f8c0d0e7a4db7a5","previous_digest":null,"version":1,"via":"cli"},"hash":"4eaa103c9d5c973f905a85155eb710c21b5c862b5321c02ee1fb1356f975bfa4"}', 'sdk', '', 3591730311710436357, '', 0, 0, 0);
INSERT INTO public.tollbar_records VALUES ('acme', 2, 'rc_01a2cc3891716e5eb102a2300a65fc38', 1798722589041, '', '', '', 'change', '', '{"format":1,"seq":2,"prev_hash":"4eaa103c9d5c973f905a85155eb710c21b5c862b5321c02ee1fb1356f975bfa4","id":"rc_01a2cc3891716e5eb102a2300a65fc38","at":1798722589041,"kind":"change","tenant":"acme","matched_rule":"policy:changed","reason":"Changed the policy: version 2 (535ace7c9b63) is in force","by":"cli","change":{"digest":"535ace7c9b637c04c65f75acc989a1aa538d06deb82a8474f973360c3ef37e8b","previous_digest":"1e045327f0ed92b7b8c3fc8f5e449f6f8e823d336a1cd29c7f8c0d0e7a4db7a5","version":2,"via":"cli"},"hash":"9aa74461c93306c6ebdbfc784c8be79001649b301768e9f7fe869ffa1ff14b11"}', 'sdk', '', 3591730311710436357, '', 0, 0, 0);
INSERT INTO public.tollbar_records VALUES ('acme', 3, 'rc_01a2cc3891f808b14500a9a7b2585c0a', 1798722589176, '', '', '', 'change', '', '{"format":1,"seq":3,"prev_hash":"9aa74461c93306c6ebdbfc784c8be79001649b301768e9f7fe869ffa1ff14b11","id":"rc_01a2cc3891f808b14500a9a7b2585c0a","at":1798722589176,"kind":"change","tenant":"acme","matched_rule":"policy:rolled_back","reason":"Rolled back to version 1: version 3 (1e045327f0ed) is in force","by":"ana","change":{"digest":"1e045327f0ed92b7b8c3fc8f5e449f6f8e823d336a1cd29c7f8c0d0e7a4db7a5","previous_digest":"535ace7c9b637c04c65f75acc989a1aa538d06deb82a8474f973360c3ef37e8b","version":3,"via":"cli"},"hash":"859bd3f3a73b522cd2af7690fe1568e6fbbb775dfdb2763a5c4f9c176886aa7f"}', 'sdk', '', 3591730311710436357, '', 0, 0, 0);
INSERT INTO public.tollbar_records VALUES ('acme', 4, 'rc_01a2cc3892813b18fb83232279ceec1e', 1798722589313, '', '', '', 'change', '', '{"format":1,"seq":4,"prev_hash":"859bd3f3a73b522cd2af7690fe1568e6fbbb775dfdb2763a5c4f9c176886aa7f","id":"rc_01a2cc3892813b18fb83232279ceec1e","at":1798722589313,"kind":"change","tenant":"acme","matched_rule":"shadow:started","reason":"Started the shadow policy 535ace7c9b63","by":"bo","change":{"digest":"535ace7c9b637c04c65f75acc989a1aa538d06deb82a8474f973360c3ef37e8b","previous_digest":null,"via":"cli"},"hash":"38510532b6516868ce465cbfe2ee9dad3c1714f186bb8b90bec1d4470e10a7dc"}', 'sdk', '', 3591730311710436357, '', 0, 0, 0);
INSERT INTO public.tollbar_records VALUES ('shop', 1, 'rc_01a2cc38932e94ad12918ef187195dc0', 1798722589486, '', '', '', 'change', '', '{"format":1,"seq":1,"prev_hash":"0000000000000000000000000000000000000000000000000000000000000000","id":"rc_01a2cc38932e94ad12918ef187195dc0","at":1798722589486,"kind":"change","tenant":"shop","matched_rule":"tenant:added","reason":"Added the tenant: version 1 (4b87e4783961) is in force","by":"cli","change":{"digest":"4b87e4783961d273916a4038a0305a83429548f37548491fce7ac06dee89ef48","previous_digest":null,"version":1,"via":"cli"},"hash":"6fade725a33fdcbac7552a2ab9530a66cf6796dd8050f24928c056e486895f35"}', 'sdk', '', 3591730311710436357, '', 0, 0, 0);
INSERT INTO public.tollbar_records VALUES ('local', 7, 'rc_01a2cc38973729352077f8a7edf4d9c4', 1798722590519, '', '', '', 'require_approval', 'shell', '{"format":1,"seq":7,"prev_hash":"f94137e86cc830e7a97d51559449a89a3fe1aae10731c355b98eb7d9d2a411b4","id":"rc_01a2cc38973729352077f8a7edf4d9c4","at":1798722590519,"kind":"check","tenant":"local","request":{"command":"git push approved","scope":"shell"},"decision":"REQUIRE_APPROVAL","matched_rule":"require_approval:shell:git push *","reason":"Approval is required by the rule on line 5","approval_id":"ap_6530d2d30fad84c5ff70cf8abc22954f","policy_digest":"685a5903e970afa663c4f29ed5d2ecfcd7ef812aa0880ab405879751457ff620","duration_us":38370,"hash":"970b3bfc415812f31e1b7aa7e50e64e0b99e3d0b6bb6c4826ada2a502fb10b55"}', 'sdk', '', 3591730311710611652, 'require_approval:shell:git push *	git push', 0, 0, 0);
INSERT INTO public.tollbar_records VALUES ('local', 8, 'rc_01a2cc38977f3fd1b11b0f3b5a8dc73e', 1798722590591, '', '', '', 'require_approval', 'shell', '{"format":1,"seq":8,"prev_hash":"970b3bfc415812f31e1b7aa7e50e64e0b99e3d0b6bb6c4826ada2a502fb10b55","id":"rc_01a2cc38977f3fd1b11b0f3b5a8dc73e","at":1798722590591,"kind":"check","tenant":"local","request":{"command":"git push denied","scope":"shell"},"decision":"REQUIRE_APPROVAL","matched_rule":"require_approval:shell:git push *","reason":"Approval is required by the rule on line 5","approval_id":"ap_701228ef5da12b7cc17b8ccdc3dc535f","policy_digest":"685a5903e970afa663c4f29ed5d2ecfcd7ef812aa0880ab405879751457ff620","duration_us":41337,"hash":"79e5796f70f757c8b3a6d71474cf37df103fb7654e1b3aac5fa64aa9b991f3a0"}', 'sdk', '', 3591730311710611652, 'require_approval:shell:git push *	git push', 0, 0, 0);
INSERT INTO public.tollbar_records VALUES ('local', 9, 'rc_01a2cc3897b2d2d0c4f8669329967a60', 1798722590642, '', '', '', 'require_approval', 'shell', '{"format":1,"seq":9,"prev_hash":"79e5796f70f757c8b3a6d71474cf37df103fb7654e1b3aac5fa64aa9b991f3a0","id":"rc_01a2cc3897b2d2d0c4f8669329967a60","at":1798722590642,"kind":"check","tenant":"local","request":{"command":"git push pending","scope":"shell"},"decision":"REQUIRE_APPROVAL","matched_rule":"require_approval:shell:git push *","reason":"Approval is required by the rule on line 5","approval_id":"ap_bf9bec312744fcebdf5d8c1c722edc9e","policy_digest":"685a5903e970afa663c4f29ed5d2ecfcd7ef812aa0880ab405879751457ff620","duration_us":11276,"hash":"75eac335659a29334ce8a016af362a53534abd07df6523694c5800450a1f16f9"}', 'sdk', '', 3591730311710611652, 'require_approval:shell:git push *	git push', 0, 0, 0);
INSERT INTO public.tollbar_records VALUES ('local', 10, 'rc_01a2cc3897c08d9f83ff41d4e33e685e', 1798722590656, '', '', '', '', 'shell', '{"format":1,"seq":10,"prev_hash":"75eac335659a29334ce8a016af362a53534abd07df6523694c5800450a1f16f9","id":"rc_01a2cc3897c08d9f83ff41d4e33e685e","at":1798722590656,"kind":"resolution","tenant":"local","request":{"command":"git push approved","scope":"shell"},"matched_rule":"approval:resolved:bearer","approval_id":"ap_6530d2d30fad84c5ff70cf8abc22954f","resolution":{"approved":true,"by":"admin","comment":"é","at":1798722590656},"hash":"ada35ce3311b5fbc8a769dbf828fd31171d8340d38eef8aa4c4cbcfac282208f"}', 'sdk', '', 3591730311710611649, 'under 10 seconds', 0, 137, 0);
INSERT INTO public.tollbar_records VALUES ('local', 11, 'rc_01a2cc3897d170a5c73d1cfe497ec235', 1798722590673, '', '', '', '', 'shell', '{"format":1,"seq":11,"prev_hash":"ada35ce3311b5fbc8a769dbf828fd31171d8340d38eef8aa4c4cbcfac282208f","id":"rc_01a2cc3897d170a5c73d1cfe497ec235","at":1798722590673,"kind":"resolution","tenant":"local","request":{"command":"git push denied","scope":"shell"},"matched_rule":"approval:resolved:bearer","approval_id":"ap_701228ef5da12b7cc17b8ccdc3dc535f","resolution":{"approved":false,"by":"admin","comment":"","at":1798722590673},"hash":"907359ea222b28ac6381bf20d10a0ee66a9bb0944e74209b89d6cb93638fee87"}', 'sdk', '', 3591730311710611654, 'under 10 seconds', 0, 82, 0);
INSERT INTO public.tollbar_records VALUES ('local', 6, 'rc_01a2cc38964e6c0a04c7b77a7cde6619', 1798722590286, '', '', '', '', '', '{"format":1,"seq":6,"prev_hash":"3ad5f6c149bb6a50ef819bfe6e9a04aa7b7a9b96c240cca502a1eaa9ec816a8c","id":"rc_01a2cc38964e6c0a04c7b77a7cde6619","at":1798722590286,"kind":"prune","tenant":"local","pruned":{"seq":5,"hash":"3ad5f6c149bb6a50ef819bfe6e9a04aa7b7a9b96c240cca502a1eaa9ec816a8c"},"hash":"f94137e86cc830e7a97d51559449a89a3fe1aae10731c355b98eb7d9d2a411b4"}', 'sdk', '', 3591730311710436353, '', 0, 0, 0);
INSERT INTO public.tollbar_records VALUES ('local', 13, 'rc_01a2cc38981b36ece70b2045be3d3fa8', 1798722590747, '', '', '', '', '', '{"format":1,"seq":13,"prev_hash":"4bb993de2630ab07093f4b568475957609740508be844e9da9b190c97de9b329","id":"rc_01a2cc38981b36ece70b2045be3d3fa8","at":1798722590747,"kind":"settlement","tenant":"local","settles":"rc_01a2cc3897f7ec4cb6705dbed7bb0ac6","cost":8.0,"hash":"499a04f1bc3380cb6700fb168fee29f43cca0909674795ff6e53b17a5e73971f"}', 'sdk', '', 3591730311710436353, '', 0, 0, 0);
INSERT INTO public.tollbar_records VALUES ('local', 12, 'rc_01a2cc3897f7ec4cb6705dbed7bb0ac6', 1798722590711, '', 's', '', 'allow', 'cost', '{"format":1,"seq":12,"prev_hash":"907359ea222b28ac6381bf20d10a0ee66a9bb0944e74209b89d6cb93638fee87","id":"rc_01a2cc3897f7ec4cb6705dbed7bb0ac6","at":1798722590711,"kind":"check","tenant":"local","session_id":"s","request":{"est_cost":9.0,"scope":"cost","session_id":"s"},"decision":"ALLOW","matched_rule":"allow:cost:within_limits","reason":"The cost is within the limits","allowed_by":"rule","policy_digest":"685a5903e970afa663c4f29ed5d2ecfcd7ef812aa0880ab405879751457ff620","duration_us":16794,"hash":"4bb993de2630ab07093f4b568475957609740508be844e9da9b190c97de9b329"}', 'sdk', '', 3591730311710892162, 'cost', 8000000000, 0, 1);
INSERT INTO public.tollbar_records VALUES ('local', 14, 'rc_01a2cc389839950e84d808714fce6b8b', 1798722590777, '', '', '', 'allow', 'mail', '{"format":1,"seq":14,"prev_hash":"499a04f1bc3380cb6700fb168fee29f43cca0909674795ff6e53b17a5e73971f","id":"rc_01a2cc389839950e84d808714fce6b8b","at":1798722590777,"kind":"check","tenant":"local","request":{"call_id":"c1","command":"send","scope":"mail"},"decision":"ALLOW","matched_rule":"allow:mail:send","reason":"Allowed by the rule on line 10","allowed_by":"rule","policy_digest":"685a5903e970afa663c4f29ed5d2ecfcd7ef812aa0880ab405879751457ff620","duration_us":10955,"hash":"5fb53e7736a39131206a8e408af0c8478a7203e65a81dba9ca73530397ad5c95"}', 'sdk', '', 3591730311710389762, '', 0, 0, 0);
INSERT INTO public.tollbar_records VALUES ('local', 15, 'rc_01a2cc389843bea9e7f512b0234f93c3', 1798722590787, '', '', '', 'allow', 'mail', '{"format":1,"seq":15,"prev_hash":"5fb53e7736a39131206a8e408af0c8478a7203e65a81dba9ca73530397ad5c95","id":"rc_01a2cc389843bea9e7f512b0234f93c3","at":1798722590787,"kind":"check","tenant":"local","request":{"call_id":"c2","command":"send","scope":"mail"},"decision":"ALLOW","matched_rule":"allow:mail:send","reason":"Allowed by the rule on line 10","allowed_by":"rule","policy_digest":"685a5903e970afa663c4f29ed5d2ecfcd7ef812aa0880ab405879751457ff620","duration_us":6966,"hash":"36b09dde8872af176cf9dc9bfd5a4296bc34bea8975716f547136b1686ccffb1"}', 'sdk', '', 3591730311710389762, '', 0, 0, 0);
INSERT INTO public.tollbar_records VALUES ('local', 16, 'rc_01a2cc3898630cc4a033ded1ba728418', 1798722590819, '', '', '', 'deny', 'shell', '{"format":1,"seq":16,"prev_hash":"36b09dde8872af176cf9dc9bfd5a4296bc34bea8975716f547136b1686ccffb1","id":"rc_01a2cc3898630cc4a033ded1ba728418","at":1798722590819,"kind":"check","tenant":"local","request":{"command":"sudo id","scope":"shell"},"decision":"DENY","matched_rule":"deny:shell:sudo *","reason":"Denied by the rule on line 4","policy_digest":"685a5903e970afa663c4f29ed5d2ecfcd7ef812aa0880ab405879751457ff620","duration_us":9225,"hash":"40666ac26c9766bff85def2cdf26513a9156d1619e9c5f6201099f1d95993a98"}', 'sdk', '', 3591730311710611651, 'deny:shell:sudo *	sudo', 0, 0, 0);
INSERT INTO public.tollbar_records VALUES ('local', 17, 'rc_01a2cc3899ca48551e86a39bfb0370c0', 1798722591178, 'clerk', 'f266f1ec-56ca-46cc-a03c-d7c9c2c0e89f', '', 'require_approval', 'tool', '{"format":1,"seq":17,"prev_hash":"40666ac26c9766bff85def2cdf26513a9156d1619e9c5f6201099f1d95993a98","id":"rc_01a2cc3899ca48551e86a39bfb0370c0","at":1798722591178,"kind":"check","tenant":"local","agent_id":"clerk","session_id":"f266f1ec-56ca-46cc-a03c-d7c9c2c0e89f","request":{"agent_id":"clerk","args":{"amount":600},"meta":{"idempotency":"once:93b85590340424534f47a79d"},"session_id":"f266f1ec-56ca-46cc-a03c-d7c9c2c0e89f","tool":"pay"},"decision":"REQUIRE_APPROVAL","matched_rule":"require_approval:tool:*","reason":"Approval is required by the rule on line 14: `pay`","approval_id":"ap_fb94c678d46707f0fe7b7752c0a3cecd","policy_digest":"685a5903e970afa663c4f29ed5d2ecfcd7ef812aa0880ab405879751457ff620","duration_us":12815,"hash":"e3c8bd75a45200c01ed706bc81836d1d7ca430e523c4d99edd39794202adbcf3"}', 'sdk', '', 3591695526770714308, 'require_approval:tool:*	pay', 0, 0, 0);
INSERT INTO public.tollbar_records VALUES ('shop', 2, 'rc_01a2cc389a6acaa7740ae2f49ce20a01', 1798722591338, '', '', '', 'change', '', '{"format":1,"seq":2,"prev_hash":"6fade725a33fdcbac7552a2ab9530a66cf6796dd8050f24928c056e486895f35","id":"rc_01a2cc389a6acaa7740ae2f49ce20a01","at":1798722591338,"kind":"change","tenant":"shop","matched_rule":"key:created","reason":"Made the reviewer key key_0e393ffe2b8f of ana","by":"cli","change":{"created_at":1798722591308,"groups":["finance"],"id":"key_0e393ffe2b8f","name":"ana","revoked_at":null,"role":"reviewer","tenant":"shop","via":"cli"},"hash":"73bf63670b2f2828b731832c15c17497571d526bb58009dbf09d20a932a2e437"}', 'sdk', '', 3591730311710436357, '', 0, 0, 0);
INSERT INTO public.tollbar_records VALUES ('shop', 3, 'rc_01a2cc389aed4e87838739e0b732f8ed', 1798722591469, '', '', '', 'change', '', '{"format":1,"seq":3,"prev_hash":"73bf63670b2f2828b731832c15c17497571d526bb58009dbf09d20a932a2e437","id":"rc_01a2cc389aed4e87838739e0b732f8ed","at":1798722591469,"kind":"change","tenant":"shop","matched_rule":"key:created","reason":"Made the reviewer key key_d830ee597488 of bo","by":"cli","change":{"created_at":1798722591445,"groups":["finance"],"id":"key_d830ee597488","name":"bo","revoked_at":null,"role":"reviewer","tenant":"shop","via":"cli"},"hash":"768db2607339f6f3eced8950cf00e791c3109d9da7bc139df8b679a878703f1a"}', 'sdk', '', 3591730311710436357, '', 0, 0, 0);
INSERT INTO public.tollbar_records VALUES ('shop', 4, 'rc_01a2cc389b2fe7b7d113079c03ffb834', 1798722591535, '', 's', '', 'allow', 'tool', '{"format":1,"seq":4,"prev_hash":"768db2607339f6f3eced8950cf00e791c3109d9da7bc139df8b679a878703f1a","id":"rc_01a2cc389b2fe7b7d113079c03ffb834","at":1798722591535,"kind":"check","tenant":"shop","session_id":"s","request":{"args":{"order":1},"context":{"refund_limit":100,"user":{"id":"cy"}},"session_id":"s","tool":"get_order"},"decision":"ALLOW","matched_rule":"allow:tool:get_order","reason":"Allowed by the rule on line 12","allowed_by":"rule","policy_digest":"4b87e4783961d273916a4038a0305a83429548f37548491fce7ac06dee89ef48","duration_us":24878,"hash":"d419da33598ecea44af08e034699edf27b49fb13b883f0e00fb883a8c46e1c27"}', 'sdk', '', 3591730311710844610, '', 0, 0, 0);
INSERT INTO public.tollbar_records VALUES ('shop', 5, 'rc_01a2cc389b650efe24ebaa28be2297ab', 1798722591589, '', 'reader', 's', 'allow', 'tool', '{"format":1,"seq":5,"prev_hash":"d419da33598ecea44af08e034699edf27b49fb13b883f0e00fb883a8c46e1c27","id":"rc_01a2cc389b650efe24ebaa28be2297ab","at":1798722591589,"kind":"check","tenant":"shop","session_id":"reader","parent_session_id":"s","request":{"args":{},"context":{"refund_limit":100,"user":{"id":"cy"}},"parent_session_id":"s","session_id":"reader","tool":"read_web"},"decision":"ALLOW","matched_rule":"allow:tool:read_web","reason":"Allowed by the rule on line 10","allowed_by":"rule","policy_digest":"4b87e4783961d273916a4038a0305a83429548f37548491fce7ac06dee89ef48","duration_us":43351,"hash":"eac726089d65050564e916d4ca51f5b060aeabe9b1afe34d6863041151838cbe"}', 'sdk', '', 152387571283338946, '', 0, 0, 0);
INSERT INTO public.tollbar_records VALUES ('shop', 6, 'rc_01a2cc389baf37353b9565731bea79df', 1798722591663, '', 's', '', 'allow', 'tool', '{"format":1,"seq":6,"prev_hash":"eac726089d65050564e916d4ca51f5b060aeabe9b1afe34d6863041151838cbe","id":"rc_01a2cc389baf37353b9565731bea79df","at":1798722591663,"kind":"check","tenant":"shop","session_id":"s","request":{"args":{"amount":90,"card":"[REDACTED:card]","customer":"c","order":1},"context":{"refund_limit":100,"user":{"id":"cy"}},"session_id":"s","tool":"refund"},"decision":"ALLOW","matched_rule":"allow:tool:refund","reason":"Allowed by the rule on line 13","allowed_by":"rule","policy_digest":"4b87e4783961d273916a4038a0305a83429548f37548491fce7ac06dee89ef48","duration_us":36711,"hash":"81986cd7df39e0e254ce0a5a6f3f5b328f7e27e8ef199515cbe4b088ed5e30ce"}', 'sdk', '', 3591730311710844610, '', 0, 0, 0);
INSERT INTO public.tollbar_records VALUES ('shop', 7, 'rc_01a2cc389bd4026c0beae22b1eb2d292', 1798722591700, '', 's', '', 'require_approval', 'tool', '{"format":1,"seq":7,"prev_hash":"81986cd7df39e0e254ce0a5a6f3f5b328f7e27e8ef199515cbe4b088ed5e30ce","id":"rc_01a2cc389bd4026c0beae22b1eb2d292","at":1798722591700,"kind":"check","tenant":"shop","session_id":"s","request":{"args":{"amount":400,"card":"[REDACTED:card]","customer":"c","order":1},"context":{"refund_limit":100,"user":{"id":"cy"}},"session_id":"s","tool":"refund"},"decision":"REQUIRE_APPROVAL","matched_rule":"require_approval:tool:refund","reason":"Approval is required by the rule on line 6: `refund`. It needs 2 people from finance","approval_id":"ap_4e670a8ac04becc3eb10cb9405c90a05","policy_digest":"4b87e4783961d273916a4038a0305a83429548f37548491fce7ac06dee89ef48","duration_us":29244,"hash":"c2bad6322f536958de9e8e8ef41fb561528b6214b9d0cba8fc95b42c180c8cf8"}', 'sdk', '', 3591730311710844612, 'require_approval:tool:refund	refund', 0, 0, 0);
INSERT INTO public.tollbar_records VALUES ('shop', 8, 'rc_01a2cc389c04a0a39b72596efe364ab5', 1798722591748, '', 's', '', '', 'tool', '{"format":1,"seq":8,"prev_hash":"c2bad6322f536958de9e8e8ef41fb561528b6214b9d0cba8fc95b42c180c8cf8","id":"rc_01a2cc389c04a0a39b72596efe364ab5","at":1798722591748,"kind":"resolution","tenant":"shop","session_id":"s","request":{"args":{"amount":400,"card":"[REDACTED:card]","customer":"c","order":1},"context":{"refund_limit":100,"user":{"id":"cy"}},"session_id":"s","tool":"refund"},"matched_rule":"approval:resolved:bearer","reason":"It still needs 1 person from finance","approval_id":"ap_4e670a8ac04becc3eb10cb9405c90a05","resolution":{"approved":true,"by":"ana","comment":"","at":1798722591748,"groups":["finance"],"args":{"amount":300,"card":"[REDACTED:card]","customer":"c","order":1}},"hash":"dc976ab00889e5f5ab0550629939dbffea71be97dc5a05f9cfbef2a0eb259bf6"}', 'sdk', '', 3591730311710844609, '', 0, 0, 0);
INSERT INTO public.tollbar_records VALUES ('shop', 9, 'rc_01a2cc389c6e90dee2c4c5b597e8876f', 1798722591854, '', 'mid', 'top', 'allow', 'tool', '{"format":1,"seq":9,"prev_hash":"dc976ab00889e5f5ab0550629939dbffea71be97dc5a05f9cfbef2a0eb259bf6","id":"rc_01a2cc389c6e90dee2c4c5b597e8876f","at":1798722591854,"kind":"check","tenant":"shop","session_id":"mid","parent_session_id":"top","request":{"args":{},"context":{"refund_limit":100,"user":{"id":"cy"}},"parent_session_id":"top","session_id":"mid","tool":"send_mail"},"decision":"ALLOW","matched_rule":"allow:tool:send_mail","reason":"Allowed by the rule on line 11","allowed_by":"rule","policy_digest":"4b87e4783961d273916a4038a0305a83429548f37548491fce7ac06dee89ef48","duration_us":78721,"hash":"dd8013405e75e0af5e7a10d4f52ef187930c1c33fa6782d3e481184bdf98673f"}', 'sdk', '', 1457305563313940162, '', 0, 0, 0);
INSERT INTO public.tollbar_records VALUES ('shop', 10, 'rc_01a2cc389cd7dedf2cedc35e2510286c', 1798722591959, '', '', '', '', '', '{"format":1,"seq":10,"prev_hash":"dd8013405e75e0af5e7a10d4f52ef187930c1c33fa6782d3e481184bdf98673f","id":"rc_01a2cc389cd7dedf2cedc35e2510286c","at":1798722591959,"kind":"pause","tenant":"shop","by":"ana","hash":"20c184fc01a6d7de237999397ab6be4788bc8f66509ac877158fea2da4e197a1"}', 'sdk', '', 3591730311710436353, '', 0, 0, 0);
INSERT INTO public.tollbar_records VALUES ('shop', 11, 'rc_01a2cc389cf3cb2d8329b42c8bc9a9c3', 1798722591987, 'rogue', '', '', '', '', '{"format":1,"seq":11,"prev_hash":"20c184fc01a6d7de237999397ab6be4788bc8f66509ac877158fea2da4e197a1","id":"rc_01a2cc389cf3cb2d8329b42c8bc9a9c3","at":1798722591987,"kind":"pause","tenant":"shop","agent_id":"rogue","reason":"é","by":"ana","hash":"e0be9f701e72c5221c98b17ab8e3b2c66883f383256f1e150f52390b153a3e67"}', 'sdk', '', 3591710911343160321, '', 0, 0, 0);
INSERT INTO public.tollbar_records VALUES ('shop', 12, 'rc_01a2cc389d1106e5d8fe2310c098df65', 1798722592017, '', 'top', '', '', '', '{"format":1,"seq":12,"prev_hash":"e0be9f701e72c5221c98b17ab8e3b2c66883f383256f1e150f52390b153a3e67","id":"rc_01a2cc389d1106e5d8fe2310c098df65","at":1798722592017,"kind":"pause","tenant":"shop","session_id":"top","by":"ana","hash":"1c6e94cac5cd97fb16a38587ab7cef08fe85eadd6890dcd3db50c14e156ef72b"}', 'sdk', '', 3591730311710436353, '', 0, 0, 0);
INSERT INTO public.tollbar_records VALUES ('shop', 13, 'rc_01a2cc389d455739281ee32174ba287e', 1798722592069, '', '', '', '', '', '{"format":1,"seq":13,"prev_hash":"1c6e94cac5cd97fb16a38587ab7cef08fe85eadd6890dcd3db50c14e156ef72b","id":"rc_01a2cc389d455739281ee32174ba287e","at":1798722592069,"kind":"resume","tenant":"shop","by":"ana","hash":"8053b8234ea3cf20adcc828a0b99d930cd9858590a4661a9bc359cea7630fbf3"}', 'sdk', '', 3591730311710436353, '', 0, 0, 0);
INSERT INTO public.tollbar_records VALUES ('local', 18, 'late', 1, 'clerk', '', '', 'allow', '', '{"format":1,"seq":18,"prev_hash":"e3c8bd75a45200c01ed706bc81836d1d7ca430e523c4d99edd39794202adbcf3","id":"late","at":1,"kind":"check","tenant":"local","agent_id":"clerk","decision":"ALLOW","reported":true,"received_at":1798722592120,"hash":"e741a0d2563336f021acd95e55d050a6f876e37986dd52d66364b0bc594ad695"}', 'sdk', '', 3591695526770306050, '', 0, 0, 0);
INSERT INTO public.tollbar_records VALUES ('acme', 5, 'rc_01a2cc389dbf5df233e3402e70f3c385', 1798722592191, '', '', '', 'allow', 'shell', '{"format":1,"seq":5,"prev_hash":"38510532b6516868ce465cbfe2ee9dad3c1714f186bb8b90bec1d4470e10a7dc","id":"rc_01a2cc389dbf5df233e3402e70f3c385","at":1798722592191,"kind":"check","tenant":"acme","request":{"command":"ls","scope":"shell"},"decision":"ALLOW","matched_rule":"allow:shell:ls *","reason":"Allowed by the rule on line 6","allowed_by":"rule","policy_digest":"1e045327f0ed92b7b8c3fc8f5e449f6f8e823d336a1cd29c7f8c0d0e7a4db7a5","duration_us":39864,"hash":"8b749886a848681dca20d3fdf422cdf28f71ae84620c257adf4c5db9d98e413e"}', 'sdk', '', 3591730311710611650, '', 0, 0, 0);
INSERT INTO public.tollbar_records VALUES ('local', 19, 'rc_01a2cc389eea8fa88031c017188a50eb', 1798722592490, '', '', '', 'change', '', '{"format":1,"seq":19,"prev_hash":"e741a0d2563336f021acd95e55d050a6f876e37986dd52d66364b0bc594ad695","id":"rc_01a2cc389eea8fa88031c017188a50eb","at":1798722592490,"kind":"change","tenant":"local","matched_rule":"key:created","reason":"Made the agent key key_e7b28de8c602 of gone","by":"ana","change":{"created_at":1798722592471,"id":"key_e7b28de8c602","name":"gone","revoked_at":null,"role":"agent","tenant":"local","via":"cli"},"hash":"8f593592d12ae803124156add65b8fd33eb6ac35531e1f332fa30543dda6f542"}', 'sdk', '', 3591730311710436357, '', 0, 0, 0);
INSERT INTO public.tollbar_records VALUES ('local', 20, 'rc_01a2cc389f8c4fe41e4edaa0d6503c5a', 1798722592652, '', '', '', 'change', '', '{"format":1,"seq":20,"prev_hash":"8f593592d12ae803124156add65b8fd33eb6ac35531e1f332fa30543dda6f542","id":"rc_01a2cc389f8c4fe41e4edaa0d6503c5a","at":1798722592652,"kind":"change","tenant":"local","matched_rule":"key:revoked","reason":"Revoked the agent key key_e7b28de8c602 of gone","by":"bo","change":{"created_at":1798722592471,"id":"key_e7b28de8c602","name":"gone","revoked_at":1798722592639,"role":"agent","tenant":"local","via":"cli"},"hash":"34c0118dfc952ed0bdaa5b2380bac63959c2b8fd990a10d6836df9b610a37ce5"}', 'sdk', '', 3591730311710436357, '', 0, 0, 0);

INSERT INTO public.tollbar_reviewers VALUES ('local', 'name', 'ana', 'ana');
INSERT INTO public.tollbar_reviewers VALUES ('local', 'name', 'ana@example.com', 'ana');
INSERT INTO public.tollbar_reviewers VALUES ('local', 'slack', 'U012AB3CD', 'ana');

INSERT INTO public.tollbar_schema VALUES (1);
INSERT INTO public.tollbar_schema VALUES (2);

INSERT INTO public.tollbar_shadows VALUES ('acme', 4, 5, 1798722589313, '535ace7c9b637c04c65f75acc989a1aa538d06deb82a8474f973360c3ef37e8b', 'bo', '{"compared":1,"looser":0,"stricter":1,"inconclusive":0}', 'tollbar: 1
rules:
  - scope: tool
    require_approval:
      - { pattern: send_mail, conditions: [{ marked: untrusted }] }
      - pattern: refund
        when: { amount: { gt: { $context: refund_limit } } }
        approvers: { group: finance, count: 2 }
    allow:
      - { pattern: read_web, mark: untrusted }
      - pattern: send_mail
      - pattern: get_order
      - pattern: refund
        conditions: [{ require_prior: get_order, per: session, same: [order] }]
    quotas:
      - { pattern: refund, sum: amount, per: [args.customer], max: 500, window: 1d }
');

INSERT INTO public.tollbar_tools VALUES ('local', '1080ff5a-b842-43d7-a3e5-6ad0c59c8b7f', 'pay', '{"id":"1080ff5a-b842-43d7-a3e5-6ad0c59c8b7f","name":"pay","connector":{"url":"http://127.0.0.1:43585/","headers":[["x-bank","b1"]],"timeout":30000}}');

ALTER TABLE ONLY public.tollbar_approvals
    ADD CONSTRAINT tollbar_approvals_pkey PRIMARY KEY (tenant, id);

ALTER TABLE ONLY public.tollbar_chains
    ADD CONSTRAINT tollbar_chains_pkey PRIMARY KEY (tenant);

ALTER TABLE ONLY public.tollbar_differences
    ADD CONSTRAINT tollbar_differences_pkey PRIMARY KEY (tenant, seq);

ALTER TABLE ONLY public.tollbar_invocations
    ADD CONSTRAINT tollbar_invocations_pkey PRIMARY KEY (tenant, id);

ALTER TABLE ONLY public.tollbar_keys
    ADD CONSTRAINT tollbar_keys_hash_key UNIQUE (hash);

ALTER TABLE ONLY public.tollbar_keys
    ADD CONSTRAINT tollbar_keys_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.tollbar_ledger
    ADD CONSTRAINT tollbar_ledger_pkey PRIMARY KEY (tenant, name);

ALTER TABLE ONLY public.tollbar_logins
    ADD CONSTRAINT tollbar_logins_pkey PRIMARY KEY (hash);

ALTER TABLE ONLY public.tollbar_outbox_holds
    ADD CONSTRAINT tollbar_outbox_holds_pkey PRIMARY KEY (queue);

ALTER TABLE ONLY public.tollbar_outbox
    ADD CONSTRAINT tollbar_outbox_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.tollbar_pins
    ADD CONSTRAINT tollbar_pins_pkey PRIMARY KEY (tenant, id);

ALTER TABLE ONLY public.tollbar_policies
    ADD CONSTRAINT tollbar_policies_pkey PRIMARY KEY (tenant);

ALTER TABLE ONLY public.tollbar_policy_versions
    ADD CONSTRAINT tollbar_policy_versions_pkey PRIMARY KEY (tenant, version);

ALTER TABLE ONLY public.tollbar_records
    ADD CONSTRAINT tollbar_records_pkey PRIMARY KEY (tenant, seq);

ALTER TABLE ONLY public.tollbar_reviewers
    ADD CONSTRAINT tollbar_reviewers_pkey PRIMARY KEY (tenant, kind, value);

ALTER TABLE ONLY public.tollbar_schema
    ADD CONSTRAINT tollbar_schema_pkey PRIMARY KEY (version);

ALTER TABLE ONLY public.tollbar_session_totals
    ADD CONSTRAINT tollbar_session_totals_pkey PRIMARY KEY (tenant, span, session_id, start, digest);

ALTER TABLE ONLY public.tollbar_shadows
    ADD CONSTRAINT tollbar_shadows_pkey PRIMARY KEY (tenant);

ALTER TABLE ONLY public.tollbar_tenant_totals
    ADD CONSTRAINT tollbar_tenant_totals_pkey PRIMARY KEY (tenant, span, start, outcome, agent_id, topic);

ALTER TABLE ONLY public.tollbar_tools
    ADD CONSTRAINT tollbar_tools_pkey PRIMARY KEY (tenant, id);

ALTER TABLE ONLY public.tollbar_tools
    ADD CONSTRAINT tollbar_tools_tenant_name_key UNIQUE (tenant, name);

CREATE INDEX tollbar_approvals_by_digest ON public.tollbar_approvals USING btree (tenant, digest, expires);

CREATE INDEX tollbar_approvals_by_state ON public.tollbar_approvals USING btree (tenant, state, expires);

CREATE INDEX tollbar_differences_by_kind ON public.tollbar_differences USING btree (tenant, kind, seq);

CREATE INDEX tollbar_invocations_by_state ON public.tollbar_invocations USING btree (tenant, state, due);

CREATE INDEX tollbar_keys_by_account ON public.tollbar_keys USING btree (account_name);

CREATE INDEX tollbar_ledger_by_expiry ON public.tollbar_ledger USING btree (tenant, expires);

CREATE INDEX tollbar_outbox_by_due ON public.tollbar_outbox USING btree (due);

CREATE INDEX tollbar_outbox_by_queue ON public.tollbar_outbox USING btree (queue, due);

CREATE INDEX tollbar_records_by_agent ON public.tollbar_records USING btree (tenant, agent_id, at, seq);

CREATE INDEX tollbar_records_by_agent_category ON public.tollbar_records USING btree (tenant, agent_id, ((category % '4294967296'::bigint)), at, seq);

CREATE INDEX tollbar_records_by_category ON public.tollbar_records USING btree (tenant, ((category % '4294967296'::bigint)), at, seq);

CREATE UNIQUE INDEX tollbar_records_by_id ON public.tollbar_records USING btree (tenant, id);

CREATE INDEX tollbar_records_by_parent ON public.tollbar_records USING btree (tenant, parent_session_id, at, seq) WHERE (parent_session_id <> ''::text);

CREATE INDEX tollbar_records_by_parent_category ON public.tollbar_records USING btree (tenant, parent_session_id, category, at, seq) WHERE (parent_session_id <> ''::text);

CREATE INDEX tollbar_records_by_session ON public.tollbar_records USING btree (tenant, session_id, at, seq) WHERE (session_id <> ''::text);

CREATE INDEX tollbar_records_by_session_category ON public.tollbar_records USING btree (tenant, session_id, category, at, seq) WHERE (session_id <> ''::text);

CREATE INDEX tollbar_records_by_time ON public.tollbar_records USING btree (tenant, at, seq);

CREATE INDEX tollbar_records_by_topic ON public.tollbar_records USING btree (tenant, topic, at, seq) WHERE (topic <> ''::text);

CREATE INDEX tollbar_reviewers_by_reviewer ON public.tollbar_reviewers USING btree (tenant, reviewer);

CREATE INDEX tollbar_session_totals_by_agent ON public.tollbar_session_totals USING btree (tenant, span, agent_id, last_at) WHERE (records > 0);

CREATE INDEX tollbar_session_totals_by_parent ON public.tollbar_session_totals USING btree (tenant, span, parent_session_id, last_at) WHERE ((records > 0) AND (parent_session_id <> ''::text));

CREATE INDEX tollbar_session_totals_by_spelling ON public.tollbar_session_totals USING btree (tenant, span, lower(session_id)) WHERE (span = 86400000);

CREATE INDEX tollbar_session_totals_by_time ON public.tollbar_session_totals USING btree (tenant, span, last_at) WHERE (records > 0);

CREATE INDEX tollbar_tenant_totals_by_spelling ON public.tollbar_tenant_totals USING btree (tenant, span, lower(agent_id)) WHERE (span = 86400000);

