schema: autonomy.ir.v1
targets: [gh-actions]
agents:
  worker:
    behavior: developer
    capabilities: []
    triggers:
      - cron: */15 * * * *
