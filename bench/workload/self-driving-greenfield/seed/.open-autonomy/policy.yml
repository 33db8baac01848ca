autonomy:
  level: auto-merge
ci:
  # The first proposals change only the roadmap. Tests are required as soon as there is code.
  commands: ["test ! -d src || node --test test/*.test.mjs", "test ! -d src || ls test/*.test.mjs"]
