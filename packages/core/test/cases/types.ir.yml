schema: autonomy.ir.v1
targets: [gh-action]
agents:
  developer:
    kind: person
    behavior: developer
    capabilities: tasks:converse
    timeout: 30m
    triggers:
      cron: "7 * * * *"
  reviewer:
    behavior: 7
    capabilities:
    timeout: 600
    triggers: []
policy: { maxConcurrent: 0 }
