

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
    category bigint DEFAULT 0 NOT NULL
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
    first_seq bigint NOT NULL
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

CREATE TABLE public.tollbar_tools (
    tenant text NOT NULL,
    id text NOT NULL,
    name text NOT NULL,
    body text NOT NULL
);

INSERT INTO public.tollbar_approvals VALUES ('local', 'ap_0edfd179b955246b37d61a198376ab75', '89782abdaad7935ab21d1ead3578ce15fea8af9937dc5cae07415e272bd3408f', '', 'pending', 1798724267802, '{"id":"ap_0edfd179b955246b37d61a198376ab75","state":"pending","digest":"89782abdaad7935ab21d1ead3578ce15fea8af9937dc5cae07415e272bd3408f","agent_id":"","request":{"command":"git push pending","scope":"shell"},"matched_rule":"require_approval:shell:git push *","reason":"Approval is required by the rule on line 5","created_at":1798720667802,"expires_at":1798724267802}', '[]', '[]', 1798720667802);
INSERT INTO public.tollbar_approvals VALUES ('local', 'ap_05368520eaf5e51da82b708a119ebcd1', 'accbacde38d17bc040416595ea92d7f4a895de2eea3b43d8b8454c52111dce25', '', 'approved', 1798720967820, '{"id":"ap_05368520eaf5e51da82b708a119ebcd1","state":"approved","digest":"accbacde38d17bc040416595ea92d7f4a895de2eea3b43d8b8454c52111dce25","agent_id":"","request":{"command":"git push approved","scope":"shell"},"matched_rule":"require_approval:shell:git push *","reason":"Approval is required by the rule on line 5","created_at":1798720667759,"expires_at":1798720967820,"resolution":{"approved":true,"by":"admin","comment":"é","at":1798720667820}}', '[{"by":"admin","groups":[],"credential":{"key_id":"given","aliases":[],"slack_user":null},"revision":0,"time_left":3599939}]', '[]', 1798720667759);
INSERT INTO public.tollbar_approvals VALUES ('local', 'ap_ecb0e8effb6faaa69aa4824c014f882a', '7175860f2ed2e02b2fb0d8473be408ddd8b30c7c662adce5bb24fff3dc8b0265', '', 'denied', 1798720967839, '{"id":"ap_ecb0e8effb6faaa69aa4824c014f882a","state":"denied","digest":"7175860f2ed2e02b2fb0d8473be408ddd8b30c7c662adce5bb24fff3dc8b0265","agent_id":"","request":{"command":"git push denied","scope":"shell"},"matched_rule":"require_approval:shell:git push *","reason":"Approval is required by the rule on line 5","created_at":1798720667775,"expires_at":1798720967839,"resolution":{"approved":false,"by":"admin","comment":"","at":1798720667839}}', '[]', '[]', 1798720667775);
INSERT INTO public.tollbar_approvals VALUES ('local', 'ap_25c4240bcd1882f6b9b39833f35f6457', '95e7b40aa2cc79417cb465c2dc02ec6199b5a865ee6d02a805101044b12358b6', 'clerk', 'pending', 1798724268065, '{"id":"ap_25c4240bcd1882f6b9b39833f35f6457","state":"pending","digest":"95e7b40aa2cc79417cb465c2dc02ec6199b5a865ee6d02a805101044b12358b6","agent_id":"clerk","request":{"agent_id":"clerk","args":{"amount":600},"meta":{"idempotency":"once:93b85590340424534f47a79d"},"session_id":"72701895-254f-43c4-b0fe-df7b640d035f","tool":"pay"},"matched_rule":"require_approval:tool:*","reason":"Approval is required by the rule on line 14: `pay`","created_at":1798720668065,"expires_at":1798724268065}', '[]', '[]', 1798720668065);
INSERT INTO public.tollbar_approvals VALUES ('shop', 'ap_36e87bdf6c0bb800fabb7db5d7f03323', '245ec2acc6245fe641018d6877dd28fc9c53c6235b22fdd1ff910ed96e065063', '', 'pending', 1798724268235, '{"id":"ap_36e87bdf6c0bb800fabb7db5d7f03323","state":"pending","digest":"245ec2acc6245fe641018d6877dd28fc9c53c6235b22fdd1ff910ed96e065063","agent_id":"","request":{"args":{"amount":300,"card":"[REDACTED:card]","customer":"c","order":1},"context":{"refund_limit":100,"user":{"id":"cy"}},"session_id":"s","tool":"refund"},"matched_rule":"require_approval:tool:refund","reason":"Approval is required by the rule on line 6: `refund`. It needs 2 people from finance","created_at":1798720668235,"expires_at":1798724268235,"approvers":[{"group":"finance","count":2,"missing":1}],"approved_by":[{"approved":true,"by":"ana","comment":"","at":1798720668251,"groups":["finance"]}],"original_args":{"amount":400,"card":"[REDACTED:card]","customer":"c","order":1},"revision":1,"requester":"3d30f595070e858a9573e432377bea27a7fb1a19aa298943e414d3c839d34783"}', '[{"by":"ana","groups":["finance"],"credential":{"key_id":"key_66471ac6e43a","aliases":[],"slack_user":null},"revision":1,"time_left":3599984}]', '[{"kind":"webhook","url":"http://127.0.0.1:41537","level":"","timeout":10000,"group":"","authorization":""}]', 1798720668235);

INSERT INTO public.tollbar_chains VALUES ('shop', 13, '791afba9deaefc6fe62d027019aea759bf0804d9be7c564025616958787f60bf', 4, 0, 1, 1, 0);
INSERT INTO public.tollbar_chains VALUES ('acme', 5, '2514b5ff6e53ce8c40b123968291616b15cef4ddbaa0275dcfcf0cabcef428b8', 1, 0, 0, 0, 0);
INSERT INTO public.tollbar_chains VALUES ('local', 20, '3028df8257eb3ceee854594ad5b1dea1bc0ef18964665fafbeeccee889ca6329', 5, 1, 4, 2, 0);

INSERT INTO public.tollbar_differences VALUES ('acme', 5, 'stricter', '{"seq":5,"kind":"stricter","decision":"DENY","matched_rule":"","reason":"No rule allows this"}');

INSERT INTO public.tollbar_invocations VALUES ('local', 'ap_25c4240bcd1882f6b9b39833f35f6457', 'pending', 0, '{"tool":"pay","args":{"amount":600},"agent_id":"clerk","session_id":"72701895-254f-43c4-b0fe-df7b640d035f","meta":{"idempotency":"once:93b85590340424534f47a79d"}}', '{"id":"ap_25c4240bcd1882f6b9b39833f35f6457","state":"pending","result":null,"error":null,"agent_id":"clerk","record_id":null,"key_id":"given","run_id":"72701895-254f-43c4-b0fe-df7b640d035f","tool_id":"f47b1cc6-6712-4e7f-b845-4a24c998efa4","tool_name":"pay","digest":"5b70f687c888139b31bebaeebebf225aa4032c29cb7e770c79011f4fcedd4956","due":0}');

INSERT INTO public.tollbar_keys VALUES ('key_5a15afc61742', '5a15afc61742271e150f4ef61994c5d51e5966ea08989a130a0fcb092d341572', '{"id":"key_5a15afc61742","role":"agent","name":"clerk","tenant":"local","created_at":1798720667362,"revoked_at":null,"expires_at":32472144000000}', '[]', '[]', '');
INSERT INTO public.tollbar_keys VALUES ('key_66471ac6e43a', '66471ac6e43af38cb4de313103fad59163bd219037ec4e22ef646eaeba305b96', '{"id":"key_66471ac6e43a","role":"reviewer","name":"ana","tenant":"shop","created_at":1798720668103,"revoked_at":null}', '[]', '["finance"]', '');
INSERT INTO public.tollbar_keys VALUES ('key_982c03220a4b', '982c03220a4b367d75f49f27c3f6b3000b39e9fce4e40859a8a769c55c5c9e9a', '{"id":"key_982c03220a4b","role":"reviewer","name":"bo","tenant":"shop","created_at":1798720668155,"revoked_at":null}', '[]', '["finance"]', '');
INSERT INTO public.tollbar_keys VALUES ('key_f4424f4b6b1d', 'f4424f4b6b1da01a4c45e2439ba2ae32a7d242dff6307492be72eadda19008e5', '{"id":"key_f4424f4b6b1d","role":"agent","name":"gone","tenant":"local","created_at":1798720668679,"revoked_at":1798720668768}', '[]', '[]', '');

INSERT INTO public.tollbar_ledger VALUES ('acme', 'clock', 9223372036854775807, '[1798720668336,0,0,0,0]');
INSERT INTO public.tollbar_ledger VALUES ('local', 'clock', 9223372036854775807, '[1798720668779,0,0,0,0]');
INSERT INTO public.tollbar_ledger VALUES ('local', 'booking:rc_01a2cc1b40e3f40729cde32624919588', 1798807067875, '{"cost":8000000000,"at":1798720667875,"accounts":[{"key":{"kind":"session_spend","owner":"s","scope":"cost","detail":""},"lifetime":86400000,"amount":0}]}');
INSERT INTO public.tollbar_ledger VALUES ('local', 'entry:26b3fe0e2fc065a8fe6144c4da4baf563ecf9c7c08e37d5aba9e25b0f1c695b6', 1798807067875, '[8000000000,1798720667875,1798807067875,{"kind":"session_spend","owner":"s","scope":"cost","detail":""}]');
INSERT INTO public.tollbar_ledger VALUES ('local', 'call:e2d9a627a065d997be7d5d342e2b736102daa95a8ed7a6be604bcd9ca8de413c', 1798807067927, '{"expires":1798807067927,"decision":"ALLOW","id":"rc_01a2cc1b4117bd41ea688da9ad8d8fe6","approval_id":null,"is_counted":true,"has_used_approval":false}');
INSERT INTO public.tollbar_ledger VALUES ('local', 'call:ef6e719d3ec084ec06e2d0d12556d7946677777d3d073b71741b966c4273c0a6', 1798807067947, '{"expires":1798807067947,"decision":"ALLOW","id":"rc_01a2cc1b412b144fdd0648b968948582","approval_id":null,"is_counted":true,"has_used_approval":false}');
INSERT INTO public.tollbar_ledger VALUES ('local', 'entry:49977f2c5dd76ebdc697981dd1c80a3d21694ffe5ada45d4a9bde532792b7a1d', 1798724267927, '[2,1798720667927,1798724267927,{"kind":"rate","owner":"","scope":"mail","detail":""}]');
INSERT INTO public.tollbar_ledger VALUES ('local', 'run:72701895-254f-43c4-b0fe-df7b640d035f', 1801312668055, '{"id":"72701895-254f-43c4-b0fe-df7b640d035f","agent_id":"clerk","parent_session_id":"","is_complete":false}');
INSERT INTO public.tollbar_ledger VALUES ('local', 'once:93b85590340424534f47a79de6a07c636b855238db6d487f8f9d319f242b72ea', 1801312668065, '["5b70f687c888139b31bebaeebebf225aa4032c29cb7e770c79011f4fcedd4956","ap_25c4240bcd1882f6b9b39833f35f6457"]');
INSERT INTO public.tollbar_ledger VALUES ('shop', 'entry:bfe7f1436b7e7e6a9cddc652989b8b81432856566bd48da4e9e8e55a07b10f69', 1798724268194, '[1,1798720668194,1798724268194,{"kind":"history","owner":"s","scope":"tool","detail":"8040f2d2d7963a42f653ddff58176192bcc7f11c65e3f72c2b8bae08575aaa5d"}]');
INSERT INTO public.tollbar_ledger VALUES ('shop', 'entry:3dfed5baba8750f9eddab3744048699f142f87c4f3e2fa96caa9187924a85123', 1801316268211, '[11754370174336684964,1798720668211,1801316268211,{"kind":"session_link","owner":"a5f63ab5c0d444cf","scope":"","detail":""}]');
INSERT INTO public.tollbar_ledger VALUES ('shop', 'entry:e9dd907eedf8d162590a0adb487fc778aadc96f3fa8e9a654b8ad8ccf5257b88', 1801316268211, '[1,1798720668211,1801316268211,{"kind":"mark","owner":"a31fe9656fc8d3a4","scope":"untrusted","detail":""}]');
INSERT INTO public.tollbar_ledger VALUES ('shop', 'booking:rc_01a2cc1b423f84ce26d078550c02b3f0', 1798807068223, '{"cost":0,"at":1798720668223,"accounts":[{"key":{"kind":"quota","owner":"702bed3be431933ce26c2e278fccd9f17ec89cde94cb2608c4205e2d9f2da5b0","scope":"","detail":""},"lifetime":86400000,"amount":90000000}]}');
INSERT INTO public.tollbar_ledger VALUES ('shop', 'entry:4833745021caf19612af60c9eae8a90363c71c79b19e7b885e5a5225dc3cbe23', 1798807068223, '[90000000,1798720668223,1798807068223,{"kind":"quota","owner":"702bed3be431933ce26c2e278fccd9f17ec89cde94cb2608c4205e2d9f2da5b0","scope":"0","detail":""}]');
INSERT INTO public.tollbar_ledger VALUES ('shop', 'entry:52271ab26358e6372e24754d4d51d7abb3fe9e6b95683e726b8223157b5a5ad7', 1801316268270, '[7801865622717883349,1798720668270,1801316268270,{"kind":"session_link","owner":"d366a4f454aac1aa","scope":"","detail":""}]');
INSERT INTO public.tollbar_ledger VALUES ('shop', 'clock', 9223372036854775807, '[1798720668314,0,0,0,0]');
INSERT INTO public.tollbar_ledger VALUES ('shop', 'pauses', 9223372036854775807, '[{"agent_id":"rogue","by":"ana","reason":"é","at":1798720668290},{"session_id":"top","children":["mid"],"by":"ana","reason":"","at":1798720668300}]');

INSERT INTO public.tollbar_outbox VALUES ('nt_01a2cc1b414171a280fca5399e36a717', 1798720689049, 1, '{"kind":"webhook","url":"http://127.0.0.1:41537","level":"","timeout":10000,"group":"","authorization":""}', '{"type":"denied","record":{"id":"rc_01a2cc1b4141bdcfdc83ff51cde47092","at":1798720667969,"kind":"check","tenant":"local","request":{"command":"sudo id","scope":"shell"},"decision":"DENY","matched_rule":"deny:shell:sudo *","reason":"Denied by the rule on line 4","policy_digest":"d7b2cfe61c4f2ab927da06358bc0c0d6327f4c36ab98ce214c98ab6013ea9936","duration_us":2658}}', 'the webhook answered 500 Internal Server Error', 'denied:35906f04370dbd02');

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
INSERT INTO public.tollbar_policies VALUES ('shop', '18a460f9b13239b351dcb1fe22239152d6dfdb609724319f7f5f54bc7351efaa', 'tollbar: 1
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
notifications: { on_answer: [{ type: webhook, url: "http://127.0.0.1:41537" }] }');

INSERT INTO public.tollbar_policy_versions VALUES ('acme', 1, 1798720667140, '1e045327f0ed92b7b8c3fc8f5e449f6f8e823d336a1cd29c7f8c0d0e7a4db7a5', 'cli', 'Added the tenant', 'tollbar: 1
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
INSERT INTO public.tollbar_policy_versions VALUES ('acme', 2, 1798720667175, '535ace7c9b637c04c65f75acc989a1aa538d06deb82a8474f973360c3ef37e8b', 'cli', 'Changed the policy', 'tollbar: 1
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
INSERT INTO public.tollbar_policy_versions VALUES ('acme', 3, 1798720667220, '1e045327f0ed92b7b8c3fc8f5e449f6f8e823d336a1cd29c7f8c0d0e7a4db7a5', 'ana', 'Rolled back to version 1', 'tollbar: 1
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
INSERT INTO public.tollbar_policy_versions VALUES ('shop', 1, 1798720667319, '18a460f9b13239b351dcb1fe22239152d6dfdb609724319f7f5f54bc7351efaa', 'cli', 'Added the tenant', 'tollbar: 1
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
notifications: { on_answer: [{ type: webhook, url: "http://127.0.0.1:41537" }] }');
INSERT INTO public.tollbar_policy_versions VALUES ('local', 1, 1798720667559, 'd7b2cfe61c4f2ab927da06358bc0c0d6327f4c36ab98ce214c98ab6013ea9936', 'server', 'Loaded the policy', 'tollbar: 1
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
notifications: { on_deny: [{ type: webhook, url: "http://127.0.0.1:41537" }] }');

INSERT INTO public.tollbar_records VALUES ('acme', 1, 'rc_01a2cc1b3e0455bbc7fe03d45be8689b', 1798720667140, '', '', '', 'change', '', '{"format":1,"seq":1,"prev_hash":"0000000000000000000000000000000000000000000000000000000000000000","id":"rc_01a2cc1b3e0455bbc7fe03d45be8689b","at":1798720667140,"kind":"change","tenant":"acme","matched_rule":"tenant:added","reason":"Added the tenant: version 1 (1e045327f0ed) is in force","by":"cli","change":{"digest":"1e045327f0ed92b7b8c3fc8f5e449f6f8e823d336a1cd29c7f8c0d0e7a4db7a5","previous_digest":null,"version":1,"via":"cli"},"hash":"99a9f1ddaae795d08e23c87678a5ad066d6e14e61b16c955ab64b06bd86dd000"}', 'sdk', '', 3591730311710436357);
INSERT INTO public.tollbar_records VALUES ('acme', 2, 'rc_01a2cc1b3e27b1d181b9c84888775cdb', 1798720667175, '', '', '', 'change', '', '{"format":1,"seq":2,"prev_hash":"99a9f1ddaae795d08e23c87678a5ad066d6e14e61b16c955ab64b06bd86dd000","id":"rc_01a2cc1b3e27b1d181b9c84888775cdb","at":1798720667175,"kind":"change","tenant":"acme","matched_rule":"policy:changed","reason":"Changed the policy: version 2 (535ace7c9b63) is in force","by":"cli","change":{"digest":"535ace7c9b637c04c65f75acc989a1aa538d06deb82a8474f973360c3ef37e8b","previous_digest":"1e045327f0ed92b7b8c3fc8f5e449f6f8e823d336a1cd29c7f8c0d0e7a4db7a5","version":2,"via":"cli"},"hash":"83d98b83b845b0d5199a46463785fb6be206bc625c182996cc8af547e8f4788c"}', 'sdk', '', 3591730311710436357);
INSERT INTO public.tollbar_records VALUES ('acme', 3, 'rc_01a2cc1b3e544d11d89da7eb3e23f025', 1798720667220, '', '', '', 'change', '', '{"format":1,"seq":3,"prev_hash":"83d98b83b845b0d5199a46463785fb6be206bc625c182996cc8af547e8f4788c","id":"rc_01a2cc1b3e544d11d89da7eb3e23f025","at":1798720667220,"kind":"change","tenant":"acme","matched_rule":"policy:rolled_back","reason":"Rolled back to version 1: version 3 (1e045327f0ed) is in force","by":"ana","change":{"digest":"1e045327f0ed92b7b8c3fc8f5e449f6f8e823d336a1cd29c7f8c0d0e7a4db7a5","previous_digest":"535ace7c9b637c04c65f75acc989a1aa538d06deb82a8474f973360c3ef37e8b","version":3,"via":"cli"},"hash":"746c5a237275791b8a3e548dcb5c66dc0936490d59fc09fe8c80bf12db2f17ea"}', 'sdk', '', 3591730311710436357);
INSERT INTO public.tollbar_records VALUES ('acme', 4, 'rc_01a2cc1b3e85268815d81a408acb0fa8', 1798720667269, '', '', '', 'change', '', '{"format":1,"seq":4,"prev_hash":"746c5a237275791b8a3e548dcb5c66dc0936490d59fc09fe8c80bf12db2f17ea","id":"rc_01a2cc1b3e85268815d81a408acb0fa8","at":1798720667269,"kind":"change","tenant":"acme","matched_rule":"shadow:started","reason":"Started the shadow policy 535ace7c9b63","by":"bo","change":{"digest":"535ace7c9b637c04c65f75acc989a1aa538d06deb82a8474f973360c3ef37e8b","previous_digest":null,"via":"cli"},"hash":"0a7e0721a6b6c0f87fd86068026464f0527d5049efbcc5dda63f2a6d5f543a5e"}', 'sdk', '', 3591730311710436357);
INSERT INTO public.tollbar_records VALUES ('shop', 1, 'rc_01a2cc1b3eb76fb0c83c65079d5a8530', 1798720667319, '', '', '', 'change', '', '{"format":1,"seq":1,"prev_hash":"0000000000000000000000000000000000000000000000000000000000000000","id":"rc_01a2cc1b3eb76fb0c83c65079d5a8530","at":1798720667319,"kind":"change","tenant":"shop","matched_rule":"tenant:added","reason":"Added the tenant: version 1 (18a460f9b132) is in force","by":"cli","change":{"digest":"18a460f9b13239b351dcb1fe22239152d6dfdb609724319f7f5f54bc7351efaa","previous_digest":null,"version":1,"via":"cli"},"hash":"ddcf624a77c01f97067f18a5f5bd0fa04d44375e6f8529ae9560935730f4c0bf"}', 'sdk', '', 3591730311710436357);
INSERT INTO public.tollbar_records VALUES ('local', 7, 'rc_01a2cc1b406f6cc9b9a69e8fff4c244b', 1798720667759, '', '', '', 'require_approval', 'shell', '{"format":1,"seq":7,"prev_hash":"30af2b3b1817bc7637b2f60a97599b2b52298ae24ecef5cf57c220fa1d6b986a","id":"rc_01a2cc1b406f6cc9b9a69e8fff4c244b","at":1798720667759,"kind":"check","tenant":"local","request":{"command":"git push approved","scope":"shell"},"decision":"REQUIRE_APPROVAL","matched_rule":"require_approval:shell:git push *","reason":"Approval is required by the rule on line 5","approval_id":"ap_05368520eaf5e51da82b708a119ebcd1","policy_digest":"d7b2cfe61c4f2ab927da06358bc0c0d6327f4c36ab98ce214c98ab6013ea9936","duration_us":8204,"hash":"7df6536c6ee79e374f2caec2e8909cbafc10dd4484b3ec757dc11f9dfe94cf76"}', 'sdk', '', 3591730311710611652);
INSERT INTO public.tollbar_records VALUES ('local', 8, 'rc_01a2cc1b407f0de393ad1024322001aa', 1798720667775, '', '', '', 'require_approval', 'shell', '{"format":1,"seq":8,"prev_hash":"7df6536c6ee79e374f2caec2e8909cbafc10dd4484b3ec757dc11f9dfe94cf76","id":"rc_01a2cc1b407f0de393ad1024322001aa","at":1798720667775,"kind":"check","tenant":"local","request":{"command":"git push denied","scope":"shell"},"decision":"REQUIRE_APPROVAL","matched_rule":"require_approval:shell:git push *","reason":"Approval is required by the rule on line 5","approval_id":"ap_ecb0e8effb6faaa69aa4824c014f882a","policy_digest":"d7b2cfe61c4f2ab927da06358bc0c0d6327f4c36ab98ce214c98ab6013ea9936","duration_us":4912,"hash":"ece396408d4674733bb66f02e61a3f68543b9e067f30014e130a06fd3ae04790"}', 'sdk', '', 3591730311710611652);
INSERT INTO public.tollbar_records VALUES ('local', 9, 'rc_01a2cc1b409a0a153883e46153b32d3e', 1798720667802, '', '', '', 'require_approval', 'shell', '{"format":1,"seq":9,"prev_hash":"ece396408d4674733bb66f02e61a3f68543b9e067f30014e130a06fd3ae04790","id":"rc_01a2cc1b409a0a153883e46153b32d3e","at":1798720667802,"kind":"check","tenant":"local","request":{"command":"git push pending","scope":"shell"},"decision":"REQUIRE_APPROVAL","matched_rule":"require_approval:shell:git push *","reason":"Approval is required by the rule on line 5","approval_id":"ap_0edfd179b955246b37d61a198376ab75","policy_digest":"d7b2cfe61c4f2ab927da06358bc0c0d6327f4c36ab98ce214c98ab6013ea9936","duration_us":6072,"hash":"4b0ec31a0d0d3c31c93e9d21ee37644f852c3182ac8156a9e81cd582f076fbcb"}', 'sdk', '', 3591730311710611652);
INSERT INTO public.tollbar_records VALUES ('local', 10, 'rc_01a2cc1b40ac34e41f2fba16d5355285', 1798720667820, '', '', '', '', 'shell', '{"format":1,"seq":10,"prev_hash":"4b0ec31a0d0d3c31c93e9d21ee37644f852c3182ac8156a9e81cd582f076fbcb","id":"rc_01a2cc1b40ac34e41f2fba16d5355285","at":1798720667820,"kind":"resolution","tenant":"local","request":{"command":"git push approved","scope":"shell"},"matched_rule":"approval:resolved:bearer","approval_id":"ap_05368520eaf5e51da82b708a119ebcd1","resolution":{"approved":true,"by":"admin","comment":"é","at":1798720667820},"hash":"86f052c7915dd7858b4ef4691882ca7944facaad4ab190f97891f2eb1cd07efe"}', 'sdk', '', 3591730311710611649);
INSERT INTO public.tollbar_records VALUES ('local', 11, 'rc_01a2cc1b40bf19843c8b53f097555254', 1798720667839, '', '', '', '', 'shell', '{"format":1,"seq":11,"prev_hash":"86f052c7915dd7858b4ef4691882ca7944facaad4ab190f97891f2eb1cd07efe","id":"rc_01a2cc1b40bf19843c8b53f097555254","at":1798720667839,"kind":"resolution","tenant":"local","request":{"command":"git push denied","scope":"shell"},"matched_rule":"approval:resolved:bearer","approval_id":"ap_ecb0e8effb6faaa69aa4824c014f882a","resolution":{"approved":false,"by":"admin","comment":"","at":1798720667839},"hash":"539c969966b25654e9e030fc00e5f1747cb275c1b5b4835b9304f3e4e0c595db"}', 'sdk', '', 3591730311710611649);
INSERT INTO public.tollbar_records VALUES ('local', 6, 'rc_01a2cc1b40322f5b99fee9d3ee863fc6', 1798720667698, '', '', '', '', '', '{"format":1,"seq":6,"prev_hash":"af7494687bdef2ce33ff49fe84fdcc369be79ff80264a20839c35b87e5ca4911","id":"rc_01a2cc1b40322f5b99fee9d3ee863fc6","at":1798720667698,"kind":"prune","tenant":"local","pruned":{"seq":5,"hash":"af7494687bdef2ce33ff49fe84fdcc369be79ff80264a20839c35b87e5ca4911"},"hash":"30af2b3b1817bc7637b2f60a97599b2b52298ae24ecef5cf57c220fa1d6b986a"}', 'sdk', '', 3591730311710436353);
INSERT INTO public.tollbar_records VALUES ('local', 12, 'rc_01a2cc1b40e3f40729cde32624919588', 1798720667875, '', 's', '', 'allow', 'cost', '{"format":1,"seq":12,"prev_hash":"539c969966b25654e9e030fc00e5f1747cb275c1b5b4835b9304f3e4e0c595db","id":"rc_01a2cc1b40e3f40729cde32624919588","at":1798720667875,"kind":"check","tenant":"local","session_id":"s","request":{"est_cost":9.0,"scope":"cost","session_id":"s"},"decision":"ALLOW","matched_rule":"allow:cost:within_limits","reason":"The cost is within the limits","allowed_by":"rule","policy_digest":"d7b2cfe61c4f2ab927da06358bc0c0d6327f4c36ab98ce214c98ab6013ea9936","duration_us":14747,"hash":"e51ffbe5d6a0d887a62482ed8d7b323ab5859beb46884155548456e8c04e9b9a"}', 'sdk', '', 3591730311710892162);
INSERT INTO public.tollbar_records VALUES ('local', 13, 'rc_01a2cc1b40ff0644a25d6da56b7b8f81', 1798720667903, '', '', '', '', '', '{"format":1,"seq":13,"prev_hash":"e51ffbe5d6a0d887a62482ed8d7b323ab5859beb46884155548456e8c04e9b9a","id":"rc_01a2cc1b40ff0644a25d6da56b7b8f81","at":1798720667903,"kind":"settlement","tenant":"local","settles":"rc_01a2cc1b40e3f40729cde32624919588","cost":8.0,"hash":"b7cda11d66e98f702263705fab9313f4b1ec3b5400ddfd95058e7673935d26f9"}', 'sdk', '', 3591730311710436353);
INSERT INTO public.tollbar_records VALUES ('local', 14, 'rc_01a2cc1b4117bd41ea688da9ad8d8fe6', 1798720667927, '', '', '', 'allow', 'mail', '{"format":1,"seq":14,"prev_hash":"b7cda11d66e98f702263705fab9313f4b1ec3b5400ddfd95058e7673935d26f9","id":"rc_01a2cc1b4117bd41ea688da9ad8d8fe6","at":1798720667927,"kind":"check","tenant":"local","request":{"call_id":"c1","command":"send","scope":"mail"},"decision":"ALLOW","matched_rule":"allow:mail:send","reason":"Allowed by the rule on line 10","allowed_by":"rule","policy_digest":"d7b2cfe61c4f2ab927da06358bc0c0d6327f4c36ab98ce214c98ab6013ea9936","duration_us":11688,"hash":"7ae4178d2935f02de6b3ae3394ae6a23b9fcb24b0130480a28cc4ed98467ec48"}', 'sdk', '', 3591730311710389762);
INSERT INTO public.tollbar_records VALUES ('local', 15, 'rc_01a2cc1b412b144fdd0648b968948582', 1798720667947, '', '', '', 'allow', 'mail', '{"format":1,"seq":15,"prev_hash":"7ae4178d2935f02de6b3ae3394ae6a23b9fcb24b0130480a28cc4ed98467ec48","id":"rc_01a2cc1b412b144fdd0648b968948582","at":1798720667947,"kind":"check","tenant":"local","request":{"call_id":"c2","command":"send","scope":"mail"},"decision":"ALLOW","matched_rule":"allow:mail:send","reason":"Allowed by the rule on line 10","allowed_by":"rule","policy_digest":"d7b2cfe61c4f2ab927da06358bc0c0d6327f4c36ab98ce214c98ab6013ea9936","duration_us":6835,"hash":"cc88ba4048de950e1711c0821fccf8a2b287f90d9c5599be1e225e121a65315f"}', 'sdk', '', 3591730311710389762);
INSERT INTO public.tollbar_records VALUES ('local', 16, 'rc_01a2cc1b4141bdcfdc83ff51cde47092', 1798720667969, '', '', '', 'deny', 'shell', '{"format":1,"seq":16,"prev_hash":"cc88ba4048de950e1711c0821fccf8a2b287f90d9c5599be1e225e121a65315f","id":"rc_01a2cc1b4141bdcfdc83ff51cde47092","at":1798720667969,"kind":"check","tenant":"local","request":{"command":"sudo id","scope":"shell"},"decision":"DENY","matched_rule":"deny:shell:sudo *","reason":"Denied by the rule on line 4","policy_digest":"d7b2cfe61c4f2ab927da06358bc0c0d6327f4c36ab98ce214c98ab6013ea9936","duration_us":2658,"hash":"d80a5b422cbd69dcbe60e66f3d83839add40d84ee86d42c94ae92339e1649f23"}', 'sdk', '', 3591730311710611651);
INSERT INTO public.tollbar_records VALUES ('local', 17, 'rc_01a2cc1b41a1dc6036e340e9a050ec87', 1798720668065, 'clerk', '72701895-254f-43c4-b0fe-df7b640d035f', '', 'require_approval', 'tool', '{"format":1,"seq":17,"prev_hash":"d80a5b422cbd69dcbe60e66f3d83839add40d84ee86d42c94ae92339e1649f23","id":"rc_01a2cc1b41a1dc6036e340e9a050ec87","at":1798720668065,"kind":"check","tenant":"local","agent_id":"clerk","session_id":"72701895-254f-43c4-b0fe-df7b640d035f","request":{"agent_id":"clerk","args":{"amount":600},"meta":{"idempotency":"once:93b85590340424534f47a79d"},"session_id":"72701895-254f-43c4-b0fe-df7b640d035f","tool":"pay"},"decision":"REQUIRE_APPROVAL","matched_rule":"require_approval:tool:*","reason":"Approval is required by the rule on line 14: `pay`","approval_id":"ap_25c4240bcd1882f6b9b39833f35f6457","policy_digest":"d7b2cfe61c4f2ab927da06358bc0c0d6327f4c36ab98ce214c98ab6013ea9936","duration_us":3658,"hash":"86d0cfadb121a284073948e45c8a6e49ccb8008a0f28751243ba8dfc9b4f3bd5"}', 'sdk', '', 3591695526770714308);
INSERT INTO public.tollbar_records VALUES ('shop', 2, 'rc_01a2cc1b41d4bf70c71fe7398a98b629', 1798720668116, '', '', '', 'change', '', '{"format":1,"seq":2,"prev_hash":"ddcf624a77c01f97067f18a5f5bd0fa04d44375e6f8529ae9560935730f4c0bf","id":"rc_01a2cc1b41d4bf70c71fe7398a98b629","at":1798720668116,"kind":"change","tenant":"shop","matched_rule":"key:created","reason":"Made the reviewer key key_66471ac6e43a of ana","by":"cli","change":{"created_at":1798720668103,"groups":["finance"],"id":"key_66471ac6e43a","name":"ana","revoked_at":null,"role":"reviewer","tenant":"shop","via":"cli"},"hash":"b78a4aabbe65168adc63f97b45608b476e66e1d36f4c893bc56dadf42958ab3a"}', 'sdk', '', 3591730311710436357);
INSERT INTO public.tollbar_records VALUES ('shop', 3, 'rc_01a2cc1b420c0f51012147b0a22ef862', 1798720668172, '', '', '', 'change', '', '{"format":1,"seq":3,"prev_hash":"b78a4aabbe65168adc63f97b45608b476e66e1d36f4c893bc56dadf42958ab3a","id":"rc_01a2cc1b420c0f51012147b0a22ef862","at":1798720668172,"kind":"change","tenant":"shop","matched_rule":"key:created","reason":"Made the reviewer key key_982c03220a4b of bo","by":"cli","change":{"created_at":1798720668155,"groups":["finance"],"id":"key_982c03220a4b","name":"bo","revoked_at":null,"role":"reviewer","tenant":"shop","via":"cli"},"hash":"3f78caeb84c832d50bd99a83edab9115edf574bbded7283641ae7d781df51d71"}', 'sdk', '', 3591730311710436357);
INSERT INTO public.tollbar_records VALUES ('shop', 4, 'rc_01a2cc1b4222cabadd9b41c511a7a8bb', 1798720668194, '', 's', '', 'allow', 'tool', '{"format":1,"seq":4,"prev_hash":"3f78caeb84c832d50bd99a83edab9115edf574bbded7283641ae7d781df51d71","id":"rc_01a2cc1b4222cabadd9b41c511a7a8bb","at":1798720668194,"kind":"check","tenant":"shop","session_id":"s","request":{"args":{"order":1},"context":{"refund_limit":100,"user":{"id":"cy"}},"session_id":"s","tool":"get_order"},"decision":"ALLOW","matched_rule":"allow:tool:get_order","reason":"Allowed by the rule on line 12","allowed_by":"rule","policy_digest":"18a460f9b13239b351dcb1fe22239152d6dfdb609724319f7f5f54bc7351efaa","duration_us":7411,"hash":"e4fe0d3b2c35f06834116c88bbe95da73c97d9726f66412b9977b93645e103ea"}', 'sdk', '', 3591730311710844610);
INSERT INTO public.tollbar_records VALUES ('shop', 5, 'rc_01a2cc1b4233c39e0ae265c7857436ff', 1798720668211, '', 'reader', 's', 'allow', 'tool', '{"format":1,"seq":5,"prev_hash":"e4fe0d3b2c35f06834116c88bbe95da73c97d9726f66412b9977b93645e103ea","id":"rc_01a2cc1b4233c39e0ae265c7857436ff","at":1798720668211,"kind":"check","tenant":"shop","session_id":"reader","parent_session_id":"s","request":{"args":{},"context":{"refund_limit":100,"user":{"id":"cy"}},"parent_session_id":"s","session_id":"reader","tool":"read_web"},"decision":"ALLOW","matched_rule":"allow:tool:read_web","reason":"Allowed by the rule on line 10","allowed_by":"rule","policy_digest":"18a460f9b13239b351dcb1fe22239152d6dfdb609724319f7f5f54bc7351efaa","duration_us":3123,"hash":"799a9443c7aa225621130ab2408a0e05bdb5cac1efe10d550f5dfb735b79d491"}', 'sdk', '', 152387571283338946);
INSERT INTO public.tollbar_records VALUES ('shop', 6, 'rc_01a2cc1b423f84ce26d078550c02b3f0', 1798720668223, '', 's', '', 'allow', 'tool', '{"format":1,"seq":6,"prev_hash":"799a9443c7aa225621130ab2408a0e05bdb5cac1efe10d550f5dfb735b79d491","id":"rc_01a2cc1b423f84ce26d078550c02b3f0","at":1798720668223,"kind":"check","tenant":"shop","session_id":"s","request":{"args":{"amount":90,"card":"[REDACTED:card]","customer":"c","order":1},"context":{"refund_limit":100,"user":{"id":"cy"}},"session_id":"s","tool":"refund"},"decision":"ALLOW","matched_rule":"allow:tool:refund","reason":"Allowed by the rule on line 13","allowed_by":"rule","policy_digest":"18a460f9b13239b351dcb1fe22239152d6dfdb609724319f7f5f54bc7351efaa","duration_us":4093,"hash":"bcee7693814bafec92bcdaabfc7b8846cc13b9f55127bce97725173ef44df68e"}', 'sdk', '', 3591730311710844610);
INSERT INTO public.tollbar_records VALUES ('shop', 7, 'rc_01a2cc1b424b129b86b89cd716e0f069', 1798720668235, '', 's', '', 'require_approval', 'tool', '{"format":1,"seq":7,"prev_hash":"bcee7693814bafec92bcdaabfc7b8846cc13b9f55127bce97725173ef44df68e","id":"rc_01a2cc1b424b129b86b89cd716e0f069","at":1798720668235,"kind":"check","tenant":"shop","session_id":"s","request":{"args":{"amount":400,"card":"[REDACTED:card]","customer":"c","order":1},"context":{"refund_limit":100,"user":{"id":"cy"}},"session_id":"s","tool":"refund"},"decision":"REQUIRE_APPROVAL","matched_rule":"require_approval:tool:refund","reason":"Approval is required by the rule on line 6: `refund`. It needs 2 people from finance","approval_id":"ap_36e87bdf6c0bb800fabb7db5d7f03323","policy_digest":"18a460f9b13239b351dcb1fe22239152d6dfdb609724319f7f5f54bc7351efaa","duration_us":4375,"hash":"710efbebf4cd32049ea4e98af642c762f7333c63b690c3e35bc290b918649c5a"}', 'sdk', '', 3591730311710844612);
INSERT INTO public.tollbar_records VALUES ('shop', 8, 'rc_01a2cc1b425b6a8ad2cc3a22017d489a', 1798720668251, '', 's', '', '', 'tool', '{"format":1,"seq":8,"prev_hash":"710efbebf4cd32049ea4e98af642c762f7333c63b690c3e35bc290b918649c5a","id":"rc_01a2cc1b425b6a8ad2cc3a22017d489a","at":1798720668251,"kind":"resolution","tenant":"shop","session_id":"s","request":{"args":{"amount":400,"card":"[REDACTED:card]","customer":"c","order":1},"context":{"refund_limit":100,"user":{"id":"cy"}},"session_id":"s","tool":"refund"},"matched_rule":"approval:resolved:bearer","reason":"It still needs 1 person from finance","approval_id":"ap_36e87bdf6c0bb800fabb7db5d7f03323","resolution":{"approved":true,"by":"ana","comment":"","at":1798720668251,"groups":["finance"],"args":{"amount":300,"card":"[REDACTED:card]","customer":"c","order":1}},"hash":"aa79d909f33789916e93e5374ad456e1f98b86c1d255357077b0561a121eb62a"}', 'sdk', '', 3591730311710844609);
INSERT INTO public.tollbar_records VALUES ('shop', 9, 'rc_01a2cc1b426e9021b92ded27bac7cf27', 1798720668270, '', 'mid', 'top', 'allow', 'tool', '{"format":1,"seq":9,"prev_hash":"aa79d909f33789916e93e5374ad456e1f98b86c1d255357077b0561a121eb62a","id":"rc_01a2cc1b426e9021b92ded27bac7cf27","at":1798720668270,"kind":"check","tenant":"shop","session_id":"mid","parent_session_id":"top","request":{"args":{},"context":{"refund_limit":100,"user":{"id":"cy"}},"parent_session_id":"top","session_id":"mid","tool":"send_mail"},"decision":"ALLOW","matched_rule":"allow:tool:send_mail","reason":"Allowed by the rule on line 11","allowed_by":"rule","policy_digest":"18a460f9b13239b351dcb1fe22239152d6dfdb609724319f7f5f54bc7351efaa","duration_us":5392,"hash":"028df52337755910186f7acb57e78291986fb533c1e15c731c478d9186862a1f"}', 'sdk', '', 1457305563313940162);
INSERT INTO public.tollbar_records VALUES ('shop', 10, 'rc_01a2cc1b427a333f81ff4fd28b0cd3e1', 1798720668282, '', '', '', '', '', '{"format":1,"seq":10,"prev_hash":"028df52337755910186f7acb57e78291986fb533c1e15c731c478d9186862a1f","id":"rc_01a2cc1b427a333f81ff4fd28b0cd3e1","at":1798720668282,"kind":"pause","tenant":"shop","by":"ana","hash":"84d1104a1a37d840c19205fe64a1ba629fdcc7d4f8e9d725552114b5030400d1"}', 'sdk', '', 3591730311710436353);
INSERT INTO public.tollbar_records VALUES ('shop', 11, 'rc_01a2cc1b4282f516337ccbfff98cf1cf', 1798720668290, 'rogue', '', '', '', '', '{"format":1,"seq":11,"prev_hash":"84d1104a1a37d840c19205fe64a1ba629fdcc7d4f8e9d725552114b5030400d1","id":"rc_01a2cc1b4282f516337ccbfff98cf1cf","at":1798720668290,"kind":"pause","tenant":"shop","agent_id":"rogue","reason":"é","by":"ana","hash":"5ad8e9e0390be2147bfc519fd94d4c702109d8b7627c06f574f2c986a4bfa2a2"}', 'sdk', '', 3591710911343160321);
INSERT INTO public.tollbar_records VALUES ('shop', 12, 'rc_01a2cc1b428c27bf8c6ed4c8cebdda24', 1798720668300, '', 'top', '', '', '', '{"format":1,"seq":12,"prev_hash":"5ad8e9e0390be2147bfc519fd94d4c702109d8b7627c06f574f2c986a4bfa2a2","id":"rc_01a2cc1b428c27bf8c6ed4c8cebdda24","at":1798720668300,"kind":"pause","tenant":"shop","session_id":"top","by":"ana","hash":"f6582fcd1092fad30e64b0055ca5be7f55cd66b895dc18756e4e9fb39eb1fbb5"}', 'sdk', '', 3591730311710436353);
INSERT INTO public.tollbar_records VALUES ('shop', 13, 'rc_01a2cc1b429a79082348ad2bac145ec4', 1798720668314, '', '', '', '', '', '{"format":1,"seq":13,"prev_hash":"f6582fcd1092fad30e64b0055ca5be7f55cd66b895dc18756e4e9fb39eb1fbb5","id":"rc_01a2cc1b429a79082348ad2bac145ec4","at":1798720668314,"kind":"resume","tenant":"shop","by":"ana","hash":"791afba9deaefc6fe62d027019aea759bf0804d9be7c564025616958787f60bf"}', 'sdk', '', 3591730311710436353);
INSERT INTO public.tollbar_records VALUES ('local', 18, 'late', 1, 'clerk', '', '', 'allow', '', '{"format":1,"seq":18,"prev_hash":"86d0cfadb121a284073948e45c8a6e49ccb8008a0f28751243ba8dfc9b4f3bd5","id":"late","at":1,"kind":"check","tenant":"local","agent_id":"clerk","decision":"ALLOW","reported":true,"received_at":1798720668323,"hash":"eed95f894495098d58c02ae2b43326611ccb4f6aac25c7d4f72a1718607f839b"}', 'sdk', '', 3591695526770306050);
INSERT INTO public.tollbar_records VALUES ('acme', 5, 'rc_01a2cc1b42b080d366f6174ffbde6369', 1798720668336, '', '', '', 'allow', 'shell', '{"format":1,"seq":5,"prev_hash":"0a7e0721a6b6c0f87fd86068026464f0527d5049efbcc5dda63f2a6d5f543a5e","id":"rc_01a2cc1b42b080d366f6174ffbde6369","at":1798720668336,"kind":"check","tenant":"acme","request":{"command":"ls","scope":"shell"},"decision":"ALLOW","matched_rule":"allow:shell:ls *","reason":"Allowed by the rule on line 6","allowed_by":"rule","policy_digest":"1e045327f0ed92b7b8c3fc8f5e449f6f8e823d336a1cd29c7f8c0d0e7a4db7a5","duration_us":7730,"hash":"2514b5ff6e53ce8c40b123968291616b15cef4ddbaa0275dcfcf0cabcef428b8"}', 'sdk', '', 3591730311710611650);
INSERT INTO public.tollbar_records VALUES ('local', 19, 'rc_01a2cc1b441ff0515834c200511c28d1', 1798720668703, '', '', '', 'change', '', '{"format":1,"seq":19,"prev_hash":"eed95f894495098d58c02ae2b43326611ccb4f6aac25c7d4f72a1718607f839b","id":"rc_01a2cc1b441ff0515834c200511c28d1","at":1798720668703,"kind":"change","tenant":"local","matched_rule":"key:created","reason":"Made the agent key key_f4424f4b6b1d of gone","by":"ana","change":{"created_at":1798720668679,"id":"key_f4424f4b6b1d","name":"gone","revoked_at":null,"role":"agent","tenant":"local","via":"cli"},"hash":"978dbd6acbdb871391148c613b4f4438eac38ce098b3d7a2d87aded1107f59ba"}', 'sdk', '', 3591730311710436357);
INSERT INTO public.tollbar_records VALUES ('local', 20, 'rc_01a2cc1b446b39c1a2d62758567d48dc', 1798720668779, '', '', '', 'change', '', '{"format":1,"seq":20,"prev_hash":"978dbd6acbdb871391148c613b4f4438eac38ce098b3d7a2d87aded1107f59ba","id":"rc_01a2cc1b446b39c1a2d62758567d48dc","at":1798720668779,"kind":"change","tenant":"local","matched_rule":"key:revoked","reason":"Revoked the agent key key_f4424f4b6b1d of gone","by":"bo","change":{"created_at":1798720668679,"id":"key_f4424f4b6b1d","name":"gone","revoked_at":1798720668768,"role":"agent","tenant":"local","via":"cli"},"hash":"3028df8257eb3ceee854594ad5b1dea1bc0ef18964665fafbeeccee889ca6329"}', 'sdk', '', 3591730311710436357);

INSERT INTO public.tollbar_reviewers VALUES ('local', 'name', 'ana', 'ana');
INSERT INTO public.tollbar_reviewers VALUES ('local', 'name', 'ana@example.com', 'ana');
INSERT INTO public.tollbar_reviewers VALUES ('local', 'slack', 'U012AB3CD', 'ana');

INSERT INTO public.tollbar_schema VALUES (1);
INSERT INTO public.tollbar_schema VALUES (2);

INSERT INTO public.tollbar_shadows VALUES ('acme', 4, 5, 1798720667269, '535ace7c9b637c04c65f75acc989a1aa538d06deb82a8474f973360c3ef37e8b', 'bo', '{"compared":1,"looser":0,"stricter":1,"inconclusive":0}', 'tollbar: 1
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

INSERT INTO public.tollbar_tools VALUES ('local', 'f47b1cc6-6712-4e7f-b845-4a24c998efa4', 'pay', '{"id":"f47b1cc6-6712-4e7f-b845-4a24c998efa4","name":"pay","connector":{"url":"http://127.0.0.1:41537/","headers":[["x-bank","b1"]],"timeout":30000}}');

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

CREATE INDEX tollbar_reviewers_by_reviewer ON public.tollbar_reviewers USING btree (tenant, reviewer);

CREATE INDEX tollbar_session_totals_by_agent ON public.tollbar_session_totals USING btree (tenant, span, agent_id, last_at) WHERE (records > 0);

CREATE INDEX tollbar_session_totals_by_parent ON public.tollbar_session_totals USING btree (tenant, span, parent_session_id, last_at) WHERE ((records > 0) AND (parent_session_id <> ''::text));

CREATE INDEX tollbar_session_totals_by_time ON public.tollbar_session_totals USING btree (tenant, span, last_at) WHERE (records > 0);

