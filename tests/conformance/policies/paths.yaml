version: "1"
name: paths
rules:
  - scope: filesystem
    deny:
      - action: read
        paths: ["/vault/**", "/srv/app/keys/**", "/srv/app/a%41/**", "C:/Users/*/Keys/**"]
      - action: delete
    require_approval:
      - action: read
        paths: ["**/.env"]
    allow:
      - action: read
        paths: ["/srv/app/**", "./notes//drafts/**", "~/todo.txt", "/var/log/*.log", "C:/Users/**"]
      - action: write
        paths: ["/srv/*/cache/**"]
      - action: stat
  - scope: archive
    allow:
      - action: read
