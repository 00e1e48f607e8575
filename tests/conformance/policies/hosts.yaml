version: "1"
name: hosts
rules:
  - scope: network
    deny:
      - domain: blocked.example
      - domain: "bücher.example"
      - domain: "192.0.2.10"
      - domain: "[2001:db8::1]"
      - domain: "LOUD.Example."
    require_approval:
      - domain: "admin.example:8443"
    allow:
      - domain: "*"
  - scope: browser
    deny:
      - domain: private.docs.example
    allow:
      - domain: "*.docs.example"
      - domain: "shop.example:443"
      - domain: "plain.example:80"
      - domain: "node?.example"
      - domain: "https://scheme.example"
      - domain: "path.example/a"
