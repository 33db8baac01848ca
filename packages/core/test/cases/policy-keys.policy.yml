level: auto-merge
autonomy:
  level: automerge
  paused: "yes"
  human_required_paths: [infra/**]
  allowed_paths: ["!secrets/**"]
  ci:
    commands: [make test]
budget:
  max_usd_cents: 2.50
  agents:
    devloper: { max_requests: 5 }
model:
  mcp_servers:
    docs: { args: [serve] }
notes: mine
