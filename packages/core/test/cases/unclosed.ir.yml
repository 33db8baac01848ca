schema: autonomy.ir.v1
targets: [gh-actions]
agents:
  worker:
    behavior: developer
    capabilities: [tasks:converse
    triggers: [{ dispatch: true }]
