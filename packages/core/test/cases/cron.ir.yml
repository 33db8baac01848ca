schema: autonomy.ir.v1
targets: [gh-actions]
agents:
  worker:
    behavior: developer
    capabilities: []
    triggers:
      - cron: "*/20 1-3,20-22 * * *"
      - cron: "15 4 * * 7"
      - cron: "@daily"
      - cron: "0 0 4 * * *"
      - cron: "* * * * *"
      - cron: "0 0 31 2 *"
      - cron: "0 22-2 * * *"
      - cron: "*/90 * * * *"
      - cron: "0 0 ? * MON"
