autonomy:
  level: auto-merge
ci:
  commands: [node --test test/*.test.mjs]
