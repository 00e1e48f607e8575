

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
    body text NOT NULL,
    may_act_as text DEFAULT '[]'::text NOT NULL,
    reviewer_groups text DEFAULT '[]'::text NOT NULL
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

INSERT INTO public.tollbar_approvals VALUES ('local', 'ap_79da18cd1abef296511ae7f7652f8887', '89782abdaad7935ab21d1ead3578ce15fea8af9937dc5cae07415e272bd3408f', '', 'pending', 1798714826895, '{"id":"ap_79da18cd1abef296511ae7f7652f8887","state":"pending","digest":"89782abdaad7935ab21d1ead3578ce15fea8af9937dc5cae07415e272bd3408f","agent_id":"","request":{"command":"git push pending","scope":"shell"},"matched_rule":"require_approval:shell:git push *","reason":"Approval is required by the rule on line 5","created_at":1798711226895,"expires_at":1798714826895}');
INSERT INTO public.tollbar_approvals VALUES ('local', 'ap_d9e8869d0deb2582be8667920fafceb1', 'accbacde38d17bc040416595ea92d7f4a895de2eea3b43d8b8454c52111dce25', '', 'approved', 1798711526908, '{"id":"ap_d9e8869d0deb2582be8667920fafceb1","state":"approved","digest":"accbacde38d17bc040416595ea92d7f4a895de2eea3b43d8b8454c52111dce25","agent_id":"","request":{"command":"git push approved","scope":"shell"},"matched_rule":"require_approval:shell:git push *","reason":"Approval is required by the rule on line 5","created_at":1798711226863,"expires_at":1798711526908,"resolution":{"approved":true,"by":"admin","comment":"é","at":1798711226908}}');
INSERT INTO public.tollbar_approvals VALUES ('local', 'ap_369c250cd4d15919f1d150548ea7a0aa', '7175860f2ed2e02b2fb0d8473be408ddd8b30c7c662adce5bb24fff3dc8b0265', '', 'denied', 1798711526921, '{"id":"ap_369c250cd4d15919f1d150548ea7a0aa","state":"denied","digest":"7175860f2ed2e02b2fb0d8473be408ddd8b30c7c662adce5bb24fff3dc8b0265","agent_id":"","request":{"command":"git push denied","scope":"shell"},"matched_rule":"require_approval:shell:git push *","reason":"Approval is required by the rule on line 5","created_at":1798711226879,"expires_at":1798711526921,"resolution":{"approved":false,"by":"admin","comment":"","at":1798711226921}}');
INSERT INTO public.tollbar_approvals VALUES ('local', 'ap_c9e4fdf824918c6c479e699980d48a8a', '34fb833678e737f891a39519d5de40c4174d23c3a9e83154c092e616e4f54e96', 'clerk', 'pending', 1798714827072, '{"id":"ap_c9e4fdf824918c6c479e699980d48a8a","state":"pending","digest":"34fb833678e737f891a39519d5de40c4174d23c3a9e83154c092e616e4f54e96","agent_id":"clerk","request":{"agent_id":"clerk","args":{"amount":600},"meta":{"idempotency":"once:93b85590340424534f47a79d"},"session_id":"e6ddc3fc-5f1c-48ff-b409-8186c5bdb515","tool":"pay"},"matched_rule":"require_approval:tool:*","reason":"Approval is required by the rule on line 14: `pay`","created_at":1798711227072,"expires_at":1798714827072}');
INSERT INTO public.tollbar_approvals VALUES ('shop', 'ap_2d80d8a7a2ec2da3aea916101d5b4378', '245ec2acc6245fe641018d6877dd28fc9c53c6235b22fdd1ff910ed96e065063', '', 'pending', 1798714827195, '{"id":"ap_2d80d8a7a2ec2da3aea916101d5b4378","state":"pending","digest":"245ec2acc6245fe641018d6877dd28fc9c53c6235b22fdd1ff910ed96e065063","agent_id":"","request":{"args":{"amount":300,"card":"[REDACTED:card]","customer":"c","order":1},"context":{"refund_limit":100,"user":{"id":"cy"}},"session_id":"s","tool":"refund"},"matched_rule":"require_approval:tool:refund","reason":"Approval is required by the rule on line 6: `refund`. It needs 2 people from finance","created_at":1798711227195,"expires_at":1798714827195,"approvers":[{"group":"finance","count":2,"missing":1}],"approved_by":[{"approved":true,"by":"ana","comment":"","at":1798711227207,"groups":["finance"]}],"original_args":{"amount":400,"card":"[REDACTED:card]","customer":"c","order":1},"revision":1,"requester":"3d30f595070e858a9573e432377bea27a7fb1a19aa298943e414d3c839d34783"}');

INSERT INTO public.tollbar_chains VALUES ('local', 13, '5ec70d6697403345e17ab919d81fa17b0b13cf5b12254e609bd49f2395f74aa9', 4, 1, 4, 2);
INSERT INTO public.tollbar_chains VALUES ('shop', 10, '5277d54f4f0b8844f0cf2ac3be235ad002b689e90962d5ffae0887b547078a7c', 4, 0, 1, 1);

INSERT INTO public.tollbar_invocations VALUES ('local', 'ap_c9e4fdf824918c6c479e699980d48a8a', 'pending', 0, '{"tool":"pay","args":{"amount":600},"agent_id":"clerk","session_id":"e6ddc3fc-5f1c-48ff-b409-8186c5bdb515","meta":{"idempotency":"once:93b85590340424534f47a79d"}}', '{"id":"ap_c9e4fdf824918c6c479e699980d48a8a","state":"pending","result":null,"error":null,"agent_id":"clerk","record_id":null,"key_id":"given","run_id":"e6ddc3fc-5f1c-48ff-b409-8186c5bdb515","tool_id":"3e6079b9-f2c8-494e-9e87-27a644656ca4","tool_name":"pay","digest":"6d256478b275a7d7e06f125ede2404b4200362b9b7676ae34ed5f2af205b695a","due":0}');

INSERT INTO public.tollbar_keys VALUES ('key_bc8e3de7b347', 'bc8e3de7b3477bb545997547f1d5142dfc29aa8afb77ac83e62250d641c9d234', '{"id":"key_bc8e3de7b347","role":"agent","name":"clerk","tenant":"local","created_at":1798711226643,"revoked_at":null}', '[]', '[]');
INSERT INTO public.tollbar_keys VALUES ('key_ff08ca125a96', 'ff08ca125a96685481920a4ed349fa91aaef4cd63b62a7511738282b616c3a00', '{"id":"key_ff08ca125a96","role":"reviewer","name":"ana","tenant":"shop","created_at":1798711227104,"revoked_at":null}', '[]', '["finance"]');
INSERT INTO public.tollbar_keys VALUES ('key_933ce81a4e9b', '933ce81a4e9ba3fe576c404981d9f863bba0993711e15d76c5f71d7bc4b11e12', '{"id":"key_933ce81a4e9b","role":"reviewer","name":"bo","tenant":"shop","created_at":1798711227136,"revoked_at":null}', '[]', '["finance"]');

INSERT INTO public.tollbar_ledger VALUES ('local', 'booking:rc_01a2cb8b3236f2138b2bdca781aa3513', 1798797626934, '{"cost":8000000000,"at":1798711226934,"accounts":[{"key":{"kind":"session_spend","owner":"s","scope":"cost","detail":""},"lifetime":86400000,"amount":0}]}');
INSERT INTO public.tollbar_ledger VALUES ('local', 'entry:26b3fe0e2fc065a8fe6144c4da4baf563ecf9c7c08e37d5aba9e25b0f1c695b6', 1798797626934, '[8000000000,1798711226934,1798797626934,{"kind":"session_spend","owner":"s","scope":"cost","detail":""}]');
INSERT INTO public.tollbar_ledger VALUES ('local', 'call:e2d9a627a065d997be7d5d342e2b736102daa95a8ed7a6be604bcd9ca8de413c', 1798797626959, '{"expires":1798797626959,"decision":"ALLOW","id":"rc_01a2cb8b324f01a7cc2460a0c934995e","approval_id":null,"is_counted":true,"has_used_approval":false}');
INSERT INTO public.tollbar_ledger VALUES ('local', 'call:ef6e719d3ec084ec06e2d0d12556d7946677777d3d073b71741b966c4273c0a6', 1798797626966, '{"expires":1798797626966,"decision":"ALLOW","id":"rc_01a2cb8b3256dd2fba19913b38236afb","approval_id":null,"is_counted":true,"has_used_approval":false}');
INSERT INTO public.tollbar_ledger VALUES ('local', 'entry:49977f2c5dd76ebdc697981dd1c80a3d21694ffe5ada45d4a9bde532792b7a1d', 1798714826959, '[2,1798711226959,1798714826959,{"kind":"rate","owner":"","scope":"mail","detail":""}]');
INSERT INTO public.tollbar_ledger VALUES ('local', 'run:e6ddc3fc-5f1c-48ff-b409-8186c5bdb515', 1801303227060, '{"id":"e6ddc3fc-5f1c-48ff-b409-8186c5bdb515","agent_id":"clerk","parent_session_id":"","is_complete":false}');
INSERT INTO public.tollbar_ledger VALUES ('local', 'clock', 9223372036854775807, '[1798711227072,0,0,0,0]');
INSERT INTO public.tollbar_ledger VALUES ('local', 'once:93b85590340424534f47a79de6a07c636b855238db6d487f8f9d319f242b72ea', 1801303227072, '["6d256478b275a7d7e06f125ede2404b4200362b9b7676ae34ed5f2af205b695a","ap_c9e4fdf824918c6c479e699980d48a8a"]');
INSERT INTO public.tollbar_ledger VALUES ('shop', 'entry:bfe7f1436b7e7e6a9cddc652989b8b81432856566bd48da4e9e8e55a07b10f69', 1798714827153, '[1,1798711227153,1798714827153,{"kind":"history","owner":"s","scope":"tool","detail":"8040f2d2d7963a42f653ddff58176192bcc7f11c65e3f72c2b8bae08575aaa5d"}]');
INSERT INTO public.tollbar_ledger VALUES ('shop', 'entry:3dfed5baba8750f9eddab3744048699f142f87c4f3e2fa96caa9187924a85123', 1801306827166, '[11754370174336684964,1798711227166,1801306827166,{"kind":"session_link","owner":"a5f63ab5c0d444cf","scope":"","detail":""}]');
INSERT INTO public.tollbar_ledger VALUES ('shop', 'entry:e9dd907eedf8d162590a0adb487fc778aadc96f3fa8e9a654b8ad8ccf5257b88', 1801306827166, '[1,1798711227166,1801306827166,{"kind":"mark","owner":"a31fe9656fc8d3a4","scope":"untrusted","detail":""}]');
INSERT INTO public.tollbar_ledger VALUES ('shop', 'booking:rc_01a2cb8b332a9091f70be585a03058d9', 1798797627178, '{"cost":0,"at":1798711227178,"accounts":[{"key":{"kind":"quota","owner":"702bed3be431933ce26c2e278fccd9f17ec89cde94cb2608c4205e2d9f2da5b0","scope":"","detail":""},"lifetime":86400000,"amount":90000000}]}');
INSERT INTO public.tollbar_ledger VALUES ('shop', 'entry:4833745021caf19612af60c9eae8a90363c71c79b19e7b885e5a5225dc3cbe23', 1798797627178, '[90000000,1798711227178,1798797627178,{"kind":"quota","owner":"702bed3be431933ce26c2e278fccd9f17ec89cde94cb2608c4205e2d9f2da5b0","scope":"0","detail":""}]');
INSERT INTO public.tollbar_ledger VALUES ('shop', 'entry:52271ab26358e6372e24754d4d51d7abb3fe9e6b95683e726b8223157b5a5ad7', 1801306827224, '[7801865622717883349,1798711227224,1801306827224,{"kind":"session_link","owner":"d366a4f454aac1aa","scope":"","detail":""}]');
INSERT INTO public.tollbar_ledger VALUES ('shop', 'clock', 9223372036854775807, '[1798711227260,0,0,0,0]');
INSERT INTO public.tollbar_ledger VALUES ('shop', 'pauses', 9223372036854775807, '[{"agent_id":"rogue","by":"ana","reason":"é","at":1798711227244},{"session_id":"top","children":["mid"],"by":"ana","reason":"","at":1798711227251}]');

INSERT INTO public.tollbar_outbox VALUES ('nt_01a2cb8b3275c158c487481e54e2d97a', 1798711228053, 1, '{"kind":"webhook","url":"http://127.0.0.1:42943","level":"","timeout":10000,"group":""}', '{"type":"denied","record":{"id":"rc_01a2cb8b327584b353e3a1df9c7f0903","at":1798711226997,"kind":"check","tenant":"local","request":{"command":"sudo id","scope":"shell"},"decision":"DENY","matched_rule":"deny:shell:sudo *","reason":"Denied by the rule on line 4","policy_digest":"1213615f6c27a8677d627f3352967d6d0d578218e72680f641a728207bec39f8"}}', 'the webhook answered 500 Internal Server Error');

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
INSERT INTO public.tollbar_policies VALUES ('shop', '535ace7c9b637c04c65f75acc989a1aa538d06deb82a8474f973360c3ef37e8b', 'tollbar: 1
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

INSERT INTO public.tollbar_records VALUES ('local', 2, 'rc_01a2cb8b31d4208ebce0fbcf37e168cb', 1798711226836, '', '', '', '', '', '{"format":1,"seq":2,"prev_hash":"ed67b5cef1db50b41df1453090ea5fc8cb5e4fe4236c1ef889d42f233fdcc022","id":"rc_01a2cb8b31d4208ebce0fbcf37e168cb","at":1798711226836,"kind":"prune","tenant":"local","pruned":{"seq":1,"hash":"ed67b5cef1db50b41df1453090ea5fc8cb5e4fe4236c1ef889d42f233fdcc022"},"hash":"3ba9e05b0374837311fe85824a069e6ba6b229c18029bbebbd04e4f36e57292d"}', 'sdk', '');
INSERT INTO public.tollbar_records VALUES ('local', 3, 'rc_01a2cb8b31efac582ff7c7eb6dd48728', 1798711226863, '', '', '', 'require_approval', 'shell', '{"format":1,"seq":3,"prev_hash":"3ba9e05b0374837311fe85824a069e6ba6b229c18029bbebbd04e4f36e57292d","id":"rc_01a2cb8b31efac582ff7c7eb6dd48728","at":1798711226863,"kind":"check","tenant":"local","request":{"command":"git push approved","scope":"shell"},"decision":"REQUIRE_APPROVAL","matched_rule":"require_approval:shell:git push *","reason":"Approval is required by the rule on line 5","approval_id":"ap_d9e8869d0deb2582be8667920fafceb1","policy_digest":"1213615f6c27a8677d627f3352967d6d0d578218e72680f641a728207bec39f8","hash":"a71ecaa071e95e944f18e698d3f4e95796129b8e98b2fef05ce0ccb2dfb9ab2c"}', 'sdk', '');
INSERT INTO public.tollbar_records VALUES ('local', 4, 'rc_01a2cb8b31ff667d15ea9bcd22f46ad0', 1798711226879, '', '', '', 'require_approval', 'shell', '{"format":1,"seq":4,"prev_hash":"a71ecaa071e95e944f18e698d3f4e95796129b8e98b2fef05ce0ccb2dfb9ab2c","id":"rc_01a2cb8b31ff667d15ea9bcd22f46ad0","at":1798711226879,"kind":"check","tenant":"local","request":{"command":"git push denied","scope":"shell"},"decision":"REQUIRE_APPROVAL","matched_rule":"require_approval:shell:git push *","reason":"Approval is required by the rule on line 5","approval_id":"ap_369c250cd4d15919f1d150548ea7a0aa","policy_digest":"1213615f6c27a8677d627f3352967d6d0d578218e72680f641a728207bec39f8","hash":"98663d5ffe0aac1f754bd8fcf208397d285fdef628b278875677995606fbcbde"}', 'sdk', '');
INSERT INTO public.tollbar_records VALUES ('local', 5, 'rc_01a2cb8b320f122d4796f1841b8241ff', 1798711226895, '', '', '', 'require_approval', 'shell', '{"format":1,"seq":5,"prev_hash":"98663d5ffe0aac1f754bd8fcf208397d285fdef628b278875677995606fbcbde","id":"rc_01a2cb8b320f122d4796f1841b8241ff","at":1798711226895,"kind":"check","tenant":"local","request":{"command":"git push pending","scope":"shell"},"decision":"REQUIRE_APPROVAL","matched_rule":"require_approval:shell:git push *","reason":"Approval is required by the rule on line 5","approval_id":"ap_79da18cd1abef296511ae7f7652f8887","policy_digest":"1213615f6c27a8677d627f3352967d6d0d578218e72680f641a728207bec39f8","hash":"5f8f0c9bf2eb687b0cc4a236753334f12f764b737be37172bad8c93372d30804"}', 'sdk', '');
INSERT INTO public.tollbar_records VALUES ('local', 6, 'rc_01a2cb8b321c942f921e3b0b1c3968a7', 1798711226908, '', '', '', '', 'shell', '{"format":1,"seq":6,"prev_hash":"5f8f0c9bf2eb687b0cc4a236753334f12f764b737be37172bad8c93372d30804","id":"rc_01a2cb8b321c942f921e3b0b1c3968a7","at":1798711226908,"kind":"resolution","tenant":"local","request":{"command":"git push approved","scope":"shell"},"matched_rule":"approval:resolved:bearer","approval_id":"ap_d9e8869d0deb2582be8667920fafceb1","resolution":{"approved":true,"by":"admin","comment":"é","at":1798711226908},"hash":"2d19692692903e8b1f9c3fb3a18353334031dab191abef0d5cc236fb2e6d3d0d"}', 'sdk', '');
INSERT INTO public.tollbar_records VALUES ('local', 7, 'rc_01a2cb8b3229c6e15ca1d496093c2e39', 1798711226921, '', '', '', '', 'shell', '{"format":1,"seq":7,"prev_hash":"2d19692692903e8b1f9c3fb3a18353334031dab191abef0d5cc236fb2e6d3d0d","id":"rc_01a2cb8b3229c6e15ca1d496093c2e39","at":1798711226921,"kind":"resolution","tenant":"local","request":{"command":"git push denied","scope":"shell"},"matched_rule":"approval:resolved:bearer","approval_id":"ap_369c250cd4d15919f1d150548ea7a0aa","resolution":{"approved":false,"by":"admin","comment":"","at":1798711226921},"hash":"446bb2d0c4a03f1815a0fa7af749755d2d2efc7e7ae264ebd455f3411e468031"}', 'sdk', '');
INSERT INTO public.tollbar_records VALUES ('local', 8, 'rc_01a2cb8b3236f2138b2bdca781aa3513', 1798711226934, '', 's', '', 'allow', 'cost', '{"format":1,"seq":8,"prev_hash":"446bb2d0c4a03f1815a0fa7af749755d2d2efc7e7ae264ebd455f3411e468031","id":"rc_01a2cb8b3236f2138b2bdca781aa3513","at":1798711226934,"kind":"check","tenant":"local","session_id":"s","request":{"est_cost":9.0,"scope":"cost","session_id":"s"},"decision":"ALLOW","matched_rule":"allow:cost:within_limits","reason":"The cost is within the limits","allowed_by":"rule","policy_digest":"1213615f6c27a8677d627f3352967d6d0d578218e72680f641a728207bec39f8","hash":"2e93c002ff562c277ab5fcd0d9cec9a5de881ea02696a96f4537d987d674aab6"}', 'sdk', '');
INSERT INTO public.tollbar_records VALUES ('local', 9, 'rc_01a2cb8b32430721a0bbb26e3ed27398', 1798711226947, '', '', '', '', '', '{"format":1,"seq":9,"prev_hash":"2e93c002ff562c277ab5fcd0d9cec9a5de881ea02696a96f4537d987d674aab6","id":"rc_01a2cb8b32430721a0bbb26e3ed27398","at":1798711226947,"kind":"settlement","tenant":"local","settles":"rc_01a2cb8b3236f2138b2bdca781aa3513","cost":8.0,"hash":"13b9efe0f46ecbea92c31cc9678013654f44dc91cc28256c71bb01610c96d99b"}', 'sdk', '');
INSERT INTO public.tollbar_records VALUES ('local', 10, 'rc_01a2cb8b324f01a7cc2460a0c934995e', 1798711226959, '', '', '', 'allow', 'mail', '{"format":1,"seq":10,"prev_hash":"13b9efe0f46ecbea92c31cc9678013654f44dc91cc28256c71bb01610c96d99b","id":"rc_01a2cb8b324f01a7cc2460a0c934995e","at":1798711226959,"kind":"check","tenant":"local","request":{"call_id":"c1","command":"send","scope":"mail"},"decision":"ALLOW","matched_rule":"allow:mail:send","reason":"Allowed by the rule on line 10","allowed_by":"rule","policy_digest":"1213615f6c27a8677d627f3352967d6d0d578218e72680f641a728207bec39f8","hash":"6a0d2f9f3a92627b459766e53f3a521de3a5e7ec6ace2b13f5ef55eae82661bf"}', 'sdk', '');
INSERT INTO public.tollbar_records VALUES ('local', 11, 'rc_01a2cb8b3256dd2fba19913b38236afb', 1798711226966, '', '', '', 'allow', 'mail', '{"format":1,"seq":11,"prev_hash":"6a0d2f9f3a92627b459766e53f3a521de3a5e7ec6ace2b13f5ef55eae82661bf","id":"rc_01a2cb8b3256dd2fba19913b38236afb","at":1798711226966,"kind":"check","tenant":"local","request":{"call_id":"c2","command":"send","scope":"mail"},"decision":"ALLOW","matched_rule":"allow:mail:send","reason":"Allowed by the rule on line 10","allowed_by":"rule","policy_digest":"1213615f6c27a8677d627f3352967d6d0d578218e72680f641a728207bec39f8","hash":"f73cb6d55b65c4288a06c9689456b611099e3f364326f9b9f3f3d96d21eee04c"}', 'sdk', '');
INSERT INTO public.tollbar_records VALUES ('local', 12, 'rc_01a2cb8b327584b353e3a1df9c7f0903', 1798711226997, '', '', '', 'deny', 'shell', '{"format":1,"seq":12,"prev_hash":"f73cb6d55b65c4288a06c9689456b611099e3f364326f9b9f3f3d96d21eee04c","id":"rc_01a2cb8b327584b353e3a1df9c7f0903","at":1798711226997,"kind":"check","tenant":"local","request":{"command":"sudo id","scope":"shell"},"decision":"DENY","matched_rule":"deny:shell:sudo *","reason":"Denied by the rule on line 4","policy_digest":"1213615f6c27a8677d627f3352967d6d0d578218e72680f641a728207bec39f8","hash":"e5697efe828d1d0eb95bf4063f9744644bc80591efe3bf7b135cfccb66bf121d"}', 'sdk', '');
INSERT INTO public.tollbar_records VALUES ('local', 13, 'rc_01a2cb8b32c0f16332e3f6feea2fbc86', 1798711227072, 'clerk', 'e6ddc3fc-5f1c-48ff-b409-8186c5bdb515', '', 'require_approval', 'tool', '{"format":1,"seq":13,"prev_hash":"e5697efe828d1d0eb95bf4063f9744644bc80591efe3bf7b135cfccb66bf121d","id":"rc_01a2cb8b32c0f16332e3f6feea2fbc86","at":1798711227072,"kind":"check","tenant":"local","agent_id":"clerk","session_id":"e6ddc3fc-5f1c-48ff-b409-8186c5bdb515","request":{"agent_id":"clerk","args":{"amount":600},"meta":{"idempotency":"once:93b85590340424534f47a79d"},"session_id":"e6ddc3fc-5f1c-48ff-b409-8186c5bdb515","tool":"pay"},"decision":"REQUIRE_APPROVAL","matched_rule":"require_approval:tool:*","reason":"Approval is required by the rule on line 14: `pay`","approval_id":"ap_c9e4fdf824918c6c479e699980d48a8a","policy_digest":"1213615f6c27a8677d627f3352967d6d0d578218e72680f641a728207bec39f8","hash":"5ec70d6697403345e17ab919d81fa17b0b13cf5b12254e609bd49f2395f74aa9"}', 'sdk', '');
INSERT INTO public.tollbar_records VALUES ('shop', 1, 'rc_01a2cb8b3311ab3c45a320219c9b1459', 1798711227153, '', 's', '', 'allow', 'tool', '{"format":1,"seq":1,"prev_hash":"0000000000000000000000000000000000000000000000000000000000000000","id":"rc_01a2cb8b3311ab3c45a320219c9b1459","at":1798711227153,"kind":"check","tenant":"shop","session_id":"s","request":{"args":{"order":1},"context":{"refund_limit":100,"user":{"id":"cy"}},"session_id":"s","tool":"get_order"},"decision":"ALLOW","matched_rule":"allow:tool:get_order","reason":"Allowed by the rule on line 12","allowed_by":"rule","policy_digest":"535ace7c9b637c04c65f75acc989a1aa538d06deb82a8474f973360c3ef37e8b","hash":"c09a747fc9c34b573b60d3a6fb0917736221afe44e04ab1936e999f0583e6330"}', 'sdk', '');
INSERT INTO public.tollbar_records VALUES ('shop', 2, 'rc_01a2cb8b331e455d044cec2774561bef', 1798711227166, '', 'reader', 's', 'allow', 'tool', '{"format":1,"seq":2,"prev_hash":"c09a747fc9c34b573b60d3a6fb0917736221afe44e04ab1936e999f0583e6330","id":"rc_01a2cb8b331e455d044cec2774561bef","at":1798711227166,"kind":"check","tenant":"shop","session_id":"reader","parent_session_id":"s","request":{"args":{},"context":{"refund_limit":100,"user":{"id":"cy"}},"parent_session_id":"s","session_id":"reader","tool":"read_web"},"decision":"ALLOW","matched_rule":"allow:tool:read_web","reason":"Allowed by the rule on line 10","allowed_by":"rule","policy_digest":"535ace7c9b637c04c65f75acc989a1aa538d06deb82a8474f973360c3ef37e8b","hash":"fdcd9d03776970eb300ea92fc3c78a47de20aeca2249ba38757db711447e8121"}', 'sdk', '');
INSERT INTO public.tollbar_records VALUES ('shop', 3, 'rc_01a2cb8b332a9091f70be585a03058d9', 1798711227178, '', 's', '', 'allow', 'tool', '{"format":1,"seq":3,"prev_hash":"fdcd9d03776970eb300ea92fc3c78a47de20aeca2249ba38757db711447e8121","id":"rc_01a2cb8b332a9091f70be585a03058d9","at":1798711227178,"kind":"check","tenant":"shop","session_id":"s","request":{"args":{"amount":90,"card":"[REDACTED:card]","customer":"c","order":1},"context":{"refund_limit":100,"user":{"id":"cy"}},"session_id":"s","tool":"refund"},"decision":"ALLOW","matched_rule":"allow:tool:refund","reason":"Allowed by the rule on line 13","allowed_by":"rule","policy_digest":"535ace7c9b637c04c65f75acc989a1aa538d06deb82a8474f973360c3ef37e8b","hash":"539f65e20ab95d0abcb23169eb2c1ecaf339cca2cb50c4974127b44361900686"}', 'sdk', '');
INSERT INTO public.tollbar_records VALUES ('shop', 4, 'rc_01a2cb8b333b177893bb9b85736365f2', 1798711227195, '', 's', '', 'require_approval', 'tool', '{"format":1,"seq":4,"prev_hash":"539f65e20ab95d0abcb23169eb2c1ecaf339cca2cb50c4974127b44361900686","id":"rc_01a2cb8b333b177893bb9b85736365f2","at":1798711227195,"kind":"check","tenant":"shop","session_id":"s","request":{"args":{"amount":400,"card":"[REDACTED:card]","customer":"c","order":1},"context":{"refund_limit":100,"user":{"id":"cy"}},"session_id":"s","tool":"refund"},"decision":"REQUIRE_APPROVAL","matched_rule":"require_approval:tool:refund","reason":"Approval is required by the rule on line 6: `refund`. It needs 2 people from finance","approval_id":"ap_2d80d8a7a2ec2da3aea916101d5b4378","policy_digest":"535ace7c9b637c04c65f75acc989a1aa538d06deb82a8474f973360c3ef37e8b","hash":"c86499eca48501b5c3fdcf73d68a12a53c57d392bc8e5de4825f863cfb10a8d1"}', 'sdk', '');
INSERT INTO public.tollbar_records VALUES ('shop', 5, 'rc_01a2cb8b3347b7c5733b500260a50784', 1798711227207, '', 's', '', '', 'tool', '{"format":1,"seq":5,"prev_hash":"c86499eca48501b5c3fdcf73d68a12a53c57d392bc8e5de4825f863cfb10a8d1","id":"rc_01a2cb8b3347b7c5733b500260a50784","at":1798711227207,"kind":"resolution","tenant":"shop","session_id":"s","request":{"args":{"amount":400,"card":"[REDACTED:card]","customer":"c","order":1},"context":{"refund_limit":100,"user":{"id":"cy"}},"session_id":"s","tool":"refund"},"matched_rule":"approval:resolved:bearer","reason":"It still needs 1 person from finance","approval_id":"ap_2d80d8a7a2ec2da3aea916101d5b4378","resolution":{"approved":true,"by":"ana","comment":"","at":1798711227207,"groups":["finance"],"args":{"amount":300,"card":"[REDACTED:card]","customer":"c","order":1}},"hash":"67b81c971d468f95bda5f46c19c9fc3607f35e428a58604cc7eefb3e5b76679d"}', 'sdk', '');
INSERT INTO public.tollbar_records VALUES ('shop', 6, 'rc_01a2cb8b33589ac441bdc1a09a435c5b', 1798711227224, '', 'mid', 'top', 'allow', 'tool', '{"format":1,"seq":6,"prev_hash":"67b81c971d468f95bda5f46c19c9fc3607f35e428a58604cc7eefb3e5b76679d","id":"rc_01a2cb8b33589ac441bdc1a09a435c5b","at":1798711227224,"kind":"check","tenant":"shop","session_id":"mid","parent_session_id":"top","request":{"args":{},"context":{"refund_limit":100,"user":{"id":"cy"}},"parent_session_id":"top","session_id":"mid","tool":"send_mail"},"decision":"ALLOW","matched_rule":"allow:tool:send_mail","reason":"Allowed by the rule on line 11","allowed_by":"rule","policy_digest":"535ace7c9b637c04c65f75acc989a1aa538d06deb82a8474f973360c3ef37e8b","hash":"e75f049b416043d64d69abfd2ce19cb4b0efa3fa0e56bda42271a02d3ac02eeb"}', 'sdk', '');
INSERT INTO public.tollbar_records VALUES ('shop', 7, 'rc_01a2cb8b33632b1f8cf5f044d38245db', 1798711227235, '', '', '', '', '', '{"format":1,"seq":7,"prev_hash":"e75f049b416043d64d69abfd2ce19cb4b0efa3fa0e56bda42271a02d3ac02eeb","id":"rc_01a2cb8b33632b1f8cf5f044d38245db","at":1798711227235,"kind":"pause","tenant":"shop","by":"ana","hash":"e366847b668194feec2fb1b6e51f92a6b2b83bee3dbc50d0a7f94f4c093d9fcc"}', 'sdk', '');
INSERT INTO public.tollbar_records VALUES ('shop', 8, 'rc_01a2cb8b336c233cc5d0d73459f7a20a', 1798711227244, 'rogue', '', '', '', '', '{"format":1,"seq":8,"prev_hash":"e366847b668194feec2fb1b6e51f92a6b2b83bee3dbc50d0a7f94f4c093d9fcc","id":"rc_01a2cb8b336c233cc5d0d73459f7a20a","at":1798711227244,"kind":"pause","tenant":"shop","agent_id":"rogue","reason":"é","by":"ana","hash":"11e9648f104bb5c74524a90cfd78e4e24674132cd50032b6260718a0fc542831"}', 'sdk', '');
INSERT INTO public.tollbar_records VALUES ('shop', 9, 'rc_01a2cb8b337323bdae64f2caf81d9231', 1798711227251, '', 'top', '', '', '', '{"format":1,"seq":9,"prev_hash":"11e9648f104bb5c74524a90cfd78e4e24674132cd50032b6260718a0fc542831","id":"rc_01a2cb8b337323bdae64f2caf81d9231","at":1798711227251,"kind":"pause","tenant":"shop","session_id":"top","by":"ana","hash":"a0989ccc7822d9a3d6a867f7570b36126bbf140f50e1feeb25cffe75b74e1cbd"}', 'sdk', '');
INSERT INTO public.tollbar_records VALUES ('shop', 10, 'rc_01a2cb8b337ceb2e59044f60e5487bde', 1798711227260, '', '', '', '', '', '{"format":1,"seq":10,"prev_hash":"a0989ccc7822d9a3d6a867f7570b36126bbf140f50e1feeb25cffe75b74e1cbd","id":"rc_01a2cb8b337ceb2e59044f60e5487bde","at":1798711227260,"kind":"resume","tenant":"shop","by":"ana","hash":"5277d54f4f0b8844f0cf2ac3be235ad002b689e90962d5ffae0887b547078a7c"}', 'sdk', '');

INSERT INTO public.tollbar_schema VALUES (1);
INSERT INTO public.tollbar_schema VALUES (2);

INSERT INTO public.tollbar_tools VALUES ('local', '3e6079b9-f2c8-494e-9e87-27a644656ca4', 'pay', '{"id":"3e6079b9-f2c8-494e-9e87-27a644656ca4","name":"pay","connector":{"url":"http://127.0.0.1:42943/","headers":[["x-bank","b1"]],"timeout":30000}}');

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

