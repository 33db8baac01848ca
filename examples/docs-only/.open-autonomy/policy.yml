autonomy:
  level: auto-merge
  allowed_paths: ["docs/**/*.md"]
ci:
  commands: [sh check-links.sh]
risk:
  human_required_paths: ["docs/policies/**"]
budget:
  max_usd_cents: 100
