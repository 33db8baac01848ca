schema: autonomy.ir.v1
extends: self-driving
only: []

agents:
  digest:
    behavior: digest
    capabilities: [tasks:author]
    watches: { paths: ["**"], issues: true }
    timeout: 10
    triggers:
      - cron: "3 7 * * 1"

policy:
  box:
    budget:
      agents:
        digest: { max_usd_cents: 50 }
