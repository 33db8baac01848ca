schema: autonomy.ir.v1
targets: [gh-actions]
agents:
  worker:
    behavior: developer
    capabilities: []
    triggers:
      - event: issue
      - event: schedule
      - { event: issues, config: { types: [labelled] } }
      - { event: issues, config: { type: [opened] } }
      - { event: push, config: { branches: [main], branches-ignore: [old] } }
