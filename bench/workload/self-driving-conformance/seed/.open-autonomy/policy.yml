autonomy:
  level: auto-merge
ci:
  commands: [sh test.sh]
