

CREATE TABLE public.tollbar_approvals (
    tenant text NOT NULL,
    id text NOT NULL,
    digest text NOT NULL,
    agent_id text NOT NULL,
    state text NOT NULL,
    expires bigint NOT NULL,
    body text NOT NULL
);

CREATE TABLE public.tollbar_chains (
    tenant text NOT NULL,
    seq bigint NOT NULL,
    hash text NOT NULL,
    allowed bigint DEFAULT 0 NOT NULL,
    denied bigint DEFAULT 0 NOT NULL,
    asked bigint DEFAULT 0 NOT NULL,
    answered bigint DEFAULT 0 NOT NULL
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
    body text NOT NULL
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
    last_error text NOT NULL
);

CREATE TABLE public.tollbar_policies (
    tenant text NOT NULL,
    digest text NOT NULL,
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
    subagent text NOT NULL
);

CREATE TABLE public.tollbar_schema (
    version bigint NOT NULL
);

CREATE TABLE public.tollbar_tools (
    tenant text NOT NULL,
    id text NOT NULL,
    name text NOT NULL,
    body text NOT NULL
);

INSERT INTO public.tollbar_approvals VALUES ('local', 'ap_45ccd585195a4d946c8d43effca02b98', '89782abdaad7935ab21d1ead3578ce15fea8af9937dc5cae07415e272bd3408f', '', 'pending', 1798317882206, '{"id":"ap_45ccd585195a4d946c8d43effca02b98","state":"pending","digest":"89782abdaad7935ab21d1ead3578ce15fea8af9937dc5cae07415e272bd3408f","agent_id":"","request":{"command":"git push pending","scope":"shell"},"matched_rule":"require_approval:shell:git push *","reason":"Approval is required by the rule on line 5","created_at":1798314282206,"expires_at":1798317882206}');
INSERT INTO public.tollbar_approvals VALUES ('local', 'ap_27cc9b659163030aebf7219530ef80af', 'accbacde38d17bc040416595ea92d7f4a895de2eea3b43d8b8454c52111dce25', '', 'approved', 1798314582216, '{"id":"ap_27cc9b659163030aebf7219530ef80af","state":"approved","digest":"accbacde38d17bc040416595ea92d7f4a895de2eea3b43d8b8454c52111dce25","agent_id":"","request":{"command":"git push approved","scope":"shell"},"matched_rule":"require_approval:shell:git push *","reason":"Approval is required by the rule on line 5","created_at":1798314282174,"expires_at":1798314582216,"resolution":{"approved":true,"by":"admin","comment":"é","at":1798314282216}}');
INSERT INTO public.tollbar_approvals VALUES ('local', 'ap_55d28d08beda6ee699453f13aab54edf', '7175860f2ed2e02b2fb0d8473be408ddd8b30c7c662adce5bb24fff3dc8b0265', '', 'denied', 1798314582229, '{"id":"ap_55d28d08beda6ee699453f13aab54edf","state":"denied","digest":"7175860f2ed2e02b2fb0d8473be408ddd8b30c7c662adce5bb24fff3dc8b0265","agent_id":"","request":{"command":"git push denied","scope":"shell"},"matched_rule":"require_approval:shell:git push *","reason":"Approval is required by the rule on line 5","created_at":1798314282191,"expires_at":1798314582229,"resolution":{"approved":false,"by":"admin","comment":"","at":1798314282229}}');
INSERT INTO public.tollbar_approvals VALUES ('local', 'ap_4fc703c9ea8da7b7c912b74aba9c4801', 'e3ada60e25d317d8b1677a1bdb610547eee78e0226986ee12844c5990a31dea5', 'clerk', 'pending', 1798317882435, '{"id":"ap_4fc703c9ea8da7b7c912b74aba9c4801","state":"pending","digest":"e3ada60e25d317d8b1677a1bdb610547eee78e0226986ee12844c5990a31dea5","agent_id":"clerk","request":{"agent_id":"clerk","args":{"amount":600},"meta":{"idempotency":"once:93b85590340424534f47a79d"},"session_id":"bf336008-7d3c-4afc-bba1-f8d8580a5094","tool":"pay"},"matched_rule":"require_approval:tool:*","reason":"Approval is required by the rule on line 14: `pay`","created_at":1798314282435,"expires_at":1798317882435}');

INSERT INTO public.tollbar_chains VALUES ('local', 13, '935ff6ab3c888fdc2656f46003ea04da415441b858f7a084a6b147acbbfea066', 4, 1, 4, 2);

INSERT INTO public.tollbar_invocations VALUES ('local', 'ap_4fc703c9ea8da7b7c912b74aba9c4801', 'pending', 0, '{"tool":"pay","args":{"amount":600},"agent_id":"clerk","session_id":"bf336008-7d3c-4afc-bba1-f8d8580a5094","meta":{"idempotency":"once:93b85590340424534f47a79d"}}', '{"id":"ap_4fc703c9ea8da7b7c912b74aba9c4801","state":"pending","result":null,"error":null,"agent_id":"clerk","record_id":null,"run_id":"bf336008-7d3c-4afc-bba1-f8d8580a5094","tool_id":"dc324346-b4f0-45d0-83e9-26a6bd644abc","tool_name":"pay","digest":"1742f73d9e2c8ece5f9ee0ee5ed245d0f057d904bd6255d4e71033597450fe03","due":0}');

INSERT INTO public.tollbar_keys VALUES ('key_b431c0ab66f4', 'b431c0ab66f4bc3bd64db224557d1fa6a2d6814e70ed0990890185adbb727e44', '{"id":"key_b431c0ab66f4","role":"agent","name":"clerk","tenant":"local","created_at":1798314281967,"revoked_at":null}');

INSERT INTO public.tollbar_ledger VALUES ('local', 'booking:rc_01a2b3e24d0a4c31df0e65db647137a0', 1798400682250, '{"cost":8000000000,"at":1798314282250,"accounts":[{"key":{"kind":"session_spend","owner":"s","scope":"cost","detail":""},"lifetime":86400000}]}');
INSERT INTO public.tollbar_ledger VALUES ('local', 'entry:26b3fe0e2fc065a8fe6144c4da4baf563ecf9c7c08e37d5aba9e25b0f1c695b6', 1798400682250, '[8000000000,1798314282250,1798400682250,{"kind":"session_spend","owner":"s","scope":"cost","detail":""}]');
INSERT INTO public.tollbar_ledger VALUES ('local', 'call:e2d9a627a065d997be7d5d342e2b736102daa95a8ed7a6be604bcd9ca8de413c', 1798400682319, '{"expires":1798400682319,"decision":"ALLOW","id":"rc_01a2b3e24d4f9432b981ad76d4108ad3","approval_id":null,"is_counted":true,"has_used_approval":false}');
INSERT INTO public.tollbar_ledger VALUES ('local', 'call:ef6e719d3ec084ec06e2d0d12556d7946677777d3d073b71741b966c4273c0a6', 1798400682346, '{"expires":1798400682346,"decision":"ALLOW","id":"rc_01a2b3e24d6a8a6e37031f7c78532c90","approval_id":null,"is_counted":true,"has_used_approval":false}');
INSERT INTO public.tollbar_ledger VALUES ('local', 'entry:49977f2c5dd76ebdc697981dd1c80a3d21694ffe5ada45d4a9bde532792b7a1d', 1798317882319, '[2,1798314282319,1798317882319,{"kind":"rate","owner":"","scope":"mail","detail":""}]');
INSERT INTO public.tollbar_ledger VALUES ('local', 'run:bf336008-7d3c-4afc-bba1-f8d8580a5094', 1800906282418, '{"id":"bf336008-7d3c-4afc-bba1-f8d8580a5094","agent_id":"clerk","parent_session_id":"","is_complete":false}');
INSERT INTO public.tollbar_ledger VALUES ('local', 'once:93b85590340424534f47a79de6a07c636b855238db6d487f8f9d319f242b72ea', 1800906282435, '["1742f73d9e2c8ece5f9ee0ee5ed245d0f057d904bd6255d4e71033597450fe03","ap_4fc703c9ea8da7b7c912b74aba9c4801"]');

INSERT INTO public.tollbar_outbox VALUES ('nt_01a2b3e24d74ea2e14c0eee035b0a94b', 1798314283402, 1, '{"kind":"webhook","url":"http://127.0.0.1:43203","level":"","timeout":10000}', '{"type":"denied","record":{"id":"rc_01a2b3e24d741f545c560c9bc7f834b9","at":1798314282356,"kind":"check","tenant":"local","request":{"command":"sudo id","scope":"shell"},"decision":"DENY","matched_rule":"deny:shell:sudo *","reason":"Denied by the rule on line 4","policy_digest":"6a9681a759b9b3b709c23bac59b84aa0581ecc0d0cc1c8ac733174e8072c978f"}}', 'the webhook answered 500 Internal Server Error');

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

INSERT INTO public.tollbar_records VALUES ('local', 2, 'rc_01a2b3e24c9edf80da265fc3b0625d9a', 1798314282142, '', '', '', '', '', '{"format":1,"seq":2,"prev_hash":"8c547941331d21e5402169bcca3d512c937a9e6987a3e15614bc6159023f07d3","id":"rc_01a2b3e24c9edf80da265fc3b0625d9a","at":1798314282142,"kind":"prune","tenant":"local","pruned":{"seq":1,"hash":"8c547941331d21e5402169bcca3d512c937a9e6987a3e15614bc6159023f07d3"},"hash":"191f076f8af2a7d321b0169d96bacf0306e9a8d178b0b7fa982acbd05ef397fb"}', 'sdk', '');
INSERT INTO public.tollbar_records VALUES ('local', 3, 'rc_01a2b3e24cbeb2cb88a1555a449f1d9d', 1798314282174, '', '', '', 'require_approval', 'shell', '{"format":1,"seq":3,"prev_hash":"191f076f8af2a7d321b0169d96bacf0306e9a8d178b0b7fa982acbd05ef397fb","id":"rc_01a2b3e24cbeb2cb88a1555a449f1d9d","at":1798314282174,"kind":"check","tenant":"local","request":{"command":"git push approved","scope":"shell"},"decision":"REQUIRE_APPROVAL","matched_rule":"require_approval:shell:git push *","reason":"Approval is required by the rule on line 5","approval_id":"ap_27cc9b659163030aebf7219530ef80af","policy_digest":"6a9681a759b9b3b709c23bac59b84aa0581ecc0d0cc1c8ac733174e8072c978f","hash":"2094142a5f61f2550a98199a4658427246f755a0ebef2e94dcc195b7521b82b3"}', 'sdk', '');
INSERT INTO public.tollbar_records VALUES ('local', 4, 'rc_01a2b3e24ccf160113a95d6d128e0bcc', 1798314282191, '', '', '', 'require_approval', 'shell', '{"format":1,"seq":4,"prev_hash":"2094142a5f61f2550a98199a4658427246f755a0ebef2e94dcc195b7521b82b3","id":"rc_01a2b3e24ccf160113a95d6d128e0bcc","at":1798314282191,"kind":"check","tenant":"local","request":{"command":"git push denied","scope":"shell"},"decision":"REQUIRE_APPROVAL","matched_rule":"require_approval:shell:git push *","reason":"Approval is required by the rule on line 5","approval_id":"ap_55d28d08beda6ee699453f13aab54edf","policy_digest":"6a9681a759b9b3b709c23bac59b84aa0581ecc0d0cc1c8ac733174e8072c978f","hash":"f59575ae247bc18e8124fcbe7ba2e2e6ab622e35ea1273219847fe8d9aea3b2b"}', 'sdk', '');
INSERT INTO public.tollbar_records VALUES ('local', 5, 'rc_01a2b3e24cde0db355929d9a4d8c5ca5', 1798314282206, '', '', '', 'require_approval', 'shell', '{"format":1,"seq":5,"prev_hash":"f59575ae247bc18e8124fcbe7ba2e2e6ab622e35ea1273219847fe8d9aea3b2b","id":"rc_01a2b3e24cde0db355929d9a4d8c5ca5","at":1798314282206,"kind":"check","tenant":"local","request":{"command":"git push pending","scope":"shell"},"decision":"REQUIRE_APPROVAL","matched_rule":"require_approval:shell:git push *","reason":"Approval is required by the rule on line 5","approval_id":"ap_45ccd585195a4d946c8d43effca02b98","policy_digest":"6a9681a759b9b3b709c23bac59b84aa0581ecc0d0cc1c8ac733174e8072c978f","hash":"0d519ffa4230011b524ed08c75550982d326132df1126d159431a4f445c20a38"}', 'sdk', '');
INSERT INTO public.tollbar_records VALUES ('local', 6, 'rc_01a2b3e24ce85af792160c30e01d7b65', 1798314282216, '', '', '', '', 'shell', '{"format":1,"seq":6,"prev_hash":"0d519ffa4230011b524ed08c75550982d326132df1126d159431a4f445c20a38","id":"rc_01a2b3e24ce85af792160c30e01d7b65","at":1798314282216,"kind":"resolution","tenant":"local","request":{"command":"git push approved","scope":"shell"},"matched_rule":"approval:resolved:bearer","approval_id":"ap_27cc9b659163030aebf7219530ef80af","resolution":{"approved":true,"by":"admin","comment":"é","at":1798314282216},"hash":"334c2944cefadb06df28fa6fabd8ad6c9a11da6a59f63ef2b28681ca4e60c08d"}', 'sdk', '');
INSERT INTO public.tollbar_records VALUES ('local', 7, 'rc_01a2b3e24cf55e14e5293056f4517f6d', 1798314282229, '', '', '', '', 'shell', '{"format":1,"seq":7,"prev_hash":"334c2944cefadb06df28fa6fabd8ad6c9a11da6a59f63ef2b28681ca4e60c08d","id":"rc_01a2b3e24cf55e14e5293056f4517f6d","at":1798314282229,"kind":"resolution","tenant":"local","request":{"command":"git push denied","scope":"shell"},"matched_rule":"approval:resolved:bearer","approval_id":"ap_55d28d08beda6ee699453f13aab54edf","resolution":{"approved":false,"by":"admin","comment":"","at":1798314282229},"hash":"19211dd4a00865ade2026d0f2699c6deac999d6a0311c808fc1437bb31bc7c9e"}', 'sdk', '');
INSERT INTO public.tollbar_records VALUES ('local', 8, 'rc_01a2b3e24d0a4c31df0e65db647137a0', 1798314282250, '', 's', '', 'allow', 'cost', '{"format":1,"seq":8,"prev_hash":"19211dd4a00865ade2026d0f2699c6deac999d6a0311c808fc1437bb31bc7c9e","id":"rc_01a2b3e24d0a4c31df0e65db647137a0","at":1798314282250,"kind":"check","tenant":"local","session_id":"s","request":{"est_cost":9.0,"scope":"cost","session_id":"s"},"decision":"ALLOW","matched_rule":"allow:cost:within_limits","reason":"The cost is within the limits","allowed_by":"rule","policy_digest":"6a9681a759b9b3b709c23bac59b84aa0581ecc0d0cc1c8ac733174e8072c978f","hash":"73ea68c2ec01f909facb3dd169e2facd9594d3b95d6d0ed4ae2c18996dfe7196"}', 'sdk', '');
INSERT INTO public.tollbar_records VALUES ('local', 9, 'rc_01a2b3e24d2e620d54d6b159335a826b', 1798314282286, '', '', '', '', '', '{"format":1,"seq":9,"prev_hash":"73ea68c2ec01f909facb3dd169e2facd9594d3b95d6d0ed4ae2c18996dfe7196","id":"rc_01a2b3e24d2e620d54d6b159335a826b","at":1798314282286,"kind":"settlement","tenant":"local","settles":"rc_01a2b3e24d0a4c31df0e65db647137a0","cost":8.0,"hash":"7748b85aab5425647a9f0945c4db7681f3264e7519be2986b7620ed06ee90f08"}', 'sdk', '');
INSERT INTO public.tollbar_records VALUES ('local', 10, 'rc_01a2b3e24d4f9432b981ad76d4108ad3', 1798314282319, '', '', '', 'allow', 'mail', '{"format":1,"seq":10,"prev_hash":"7748b85aab5425647a9f0945c4db7681f3264e7519be2986b7620ed06ee90f08","id":"rc_01a2b3e24d4f9432b981ad76d4108ad3","at":1798314282319,"kind":"check","tenant":"local","request":{"call_id":"c1","command":"send","scope":"mail"},"decision":"ALLOW","matched_rule":"allow:mail:send","reason":"Allowed by the rule on line 10","allowed_by":"rule","policy_digest":"6a9681a759b9b3b709c23bac59b84aa0581ecc0d0cc1c8ac733174e8072c978f","hash":"53d47f9e1f2f1f12d396db312017e531f433dd635fba725ae5430f3c8f1df397"}', 'sdk', '');
INSERT INTO public.tollbar_records VALUES ('local', 11, 'rc_01a2b3e24d6a8a6e37031f7c78532c90', 1798314282346, '', '', '', 'allow', 'mail', '{"format":1,"seq":11,"prev_hash":"53d47f9e1f2f1f12d396db312017e531f433dd635fba725ae5430f3c8f1df397","id":"rc_01a2b3e24d6a8a6e37031f7c78532c90","at":1798314282346,"kind":"check","tenant":"local","request":{"call_id":"c2","command":"send","scope":"mail"},"decision":"ALLOW","matched_rule":"allow:mail:send","reason":"Allowed by the rule on line 10","allowed_by":"rule","policy_digest":"6a9681a759b9b3b709c23bac59b84aa0581ecc0d0cc1c8ac733174e8072c978f","hash":"10e9c393d16bcd09d8e07a495c0022cfaa70bba05ff417a12acd6b390ca60794"}', 'sdk', '');
INSERT INTO public.tollbar_records VALUES ('local', 12, 'rc_01a2b3e24d741f545c560c9bc7f834b9', 1798314282356, '', '', '', 'deny', 'shell', '{"format":1,"seq":12,"prev_hash":"10e9c393d16bcd09d8e07a495c0022cfaa70bba05ff417a12acd6b390ca60794","id":"rc_01a2b3e24d741f545c560c9bc7f834b9","at":1798314282356,"kind":"check","tenant":"local","request":{"command":"sudo id","scope":"shell"},"decision":"DENY","matched_rule":"deny:shell:sudo *","reason":"Denied by the rule on line 4","policy_digest":"6a9681a759b9b3b709c23bac59b84aa0581ecc0d0cc1c8ac733174e8072c978f","hash":"8c556fcad606346ab0c7829a9917c48c7045b824dbe69b177f5e94ab42ef688d"}', 'sdk', '');
INSERT INTO public.tollbar_records VALUES ('local', 13, 'rc_01a2b3e24dc3b2a09761acbe2420d0f7', 1798314282435, 'clerk', 'bf336008-7d3c-4afc-bba1-f8d8580a5094', '', 'require_approval', 'tool', '{"format":1,"seq":13,"prev_hash":"8c556fcad606346ab0c7829a9917c48c7045b824dbe69b177f5e94ab42ef688d","id":"rc_01a2b3e24dc3b2a09761acbe2420d0f7","at":1798314282435,"kind":"check","tenant":"local","agent_id":"clerk","session_id":"bf336008-7d3c-4afc-bba1-f8d8580a5094","request":{"agent_id":"clerk","args":{"amount":600},"meta":{"idempotency":"once:93b85590340424534f47a79d"},"session_id":"bf336008-7d3c-4afc-bba1-f8d8580a5094","tool":"pay"},"decision":"REQUIRE_APPROVAL","matched_rule":"require_approval:tool:*","reason":"Approval is required by the rule on line 14: `pay`","approval_id":"ap_4fc703c9ea8da7b7c912b74aba9c4801","policy_digest":"6a9681a759b9b3b709c23bac59b84aa0581ecc0d0cc1c8ac733174e8072c978f","hash":"935ff6ab3c888fdc2656f46003ea04da415441b858f7a084a6b147acbbfea066"}', 'sdk', '');

INSERT INTO public.tollbar_schema VALUES (1);

INSERT INTO public.tollbar_tools VALUES ('local', 'dc324346-b4f0-45d0-83e9-26a6bd644abc', 'pay', '{"id":"dc324346-b4f0-45d0-83e9-26a6bd644abc","name":"pay","connector":{"url":"http://127.0.0.1:43203/","headers":[["x-bank","b1"]],"timeout":30000}}');

ALTER TABLE ONLY public.tollbar_approvals
    ADD CONSTRAINT tollbar_approvals_pkey PRIMARY KEY (tenant, id);

ALTER TABLE ONLY public.tollbar_chains
    ADD CONSTRAINT tollbar_chains_pkey PRIMARY KEY (tenant);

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

ALTER TABLE ONLY public.tollbar_outbox
    ADD CONSTRAINT tollbar_outbox_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.tollbar_policies
    ADD CONSTRAINT tollbar_policies_pkey PRIMARY KEY (tenant);

ALTER TABLE ONLY public.tollbar_records
    ADD CONSTRAINT tollbar_records_pkey PRIMARY KEY (tenant, seq);

ALTER TABLE ONLY public.tollbar_schema
    ADD CONSTRAINT tollbar_schema_pkey PRIMARY KEY (version);

ALTER TABLE ONLY public.tollbar_tools
    ADD CONSTRAINT tollbar_tools_pkey PRIMARY KEY (tenant, id);

ALTER TABLE ONLY public.tollbar_tools
    ADD CONSTRAINT tollbar_tools_tenant_name_key UNIQUE (tenant, name);

CREATE INDEX tollbar_approvals_by_digest ON public.tollbar_approvals USING btree (tenant, digest, expires);

CREATE INDEX tollbar_approvals_by_state ON public.tollbar_approvals USING btree (tenant, state, expires);

CREATE INDEX tollbar_invocations_by_state ON public.tollbar_invocations USING btree (tenant, state, due);

CREATE INDEX tollbar_ledger_by_expiry ON public.tollbar_ledger USING btree (tenant, expires);

CREATE INDEX tollbar_outbox_by_due ON public.tollbar_outbox USING btree (due);

CREATE INDEX tollbar_records_by_agent ON public.tollbar_records USING btree (tenant, agent_id, at, seq);

CREATE INDEX tollbar_records_by_decision ON public.tollbar_records USING btree (tenant, decision, at, seq);

CREATE UNIQUE INDEX tollbar_records_by_id ON public.tollbar_records USING btree (tenant, id);

CREATE INDEX tollbar_records_by_parent ON public.tollbar_records USING btree (tenant, parent_session_id, at, seq) WHERE (parent_session_id <> ''::text);

CREATE INDEX tollbar_records_by_scope ON public.tollbar_records USING btree (tenant, scope, at, seq);

CREATE INDEX tollbar_records_by_session ON public.tollbar_records USING btree (tenant, session_id, at, seq) WHERE (session_id <> ''::text);

CREATE INDEX tollbar_records_by_time ON public.tollbar_records USING btree (tenant, at, seq);

