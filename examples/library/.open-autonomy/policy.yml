autonomy:
  level: auto-merge
  levels:
    paths: { "durations/**": develop-only }
ci:
  commands: [python3 -B -m unittest discover -s tests]
