autonomy:
  level: auto-merge
ci:
  commands: [sh check.sh]
risk:
  human_required_paths: [docs/prices.md]
budget:
  max_usd_cents: 50
