autonomy:
  level: audit-only
  paused: true
