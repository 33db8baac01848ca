schema: autonomy.ir.v1
targets: [gh-actions]
agents:
  worker:
    behavior: developer
    capabilities: []
    triggers:
      - { cron: "7 * * * *", dispatch: true }
      - params: { REF: subject.ref }
      - { dispatch: true, config: { types: [opened] } }
      - dispatch: false
