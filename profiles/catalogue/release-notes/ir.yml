schema: autonomy.ir.v1
extends: self-driving
only: [reviewer]

agents:
  release-notes:
    behavior: release-notes
    capabilities: ["code:propose@{CHANGELOG,CHANGES,HISTORY,NEWS}{,.md,.rst,.txt}"]
    review: reviewer
    watches: { paths: ["**"] }
    timeout: 20
    triggers:
      - cron: "47 5 * * 5"

policy:
  box:
    budget:
      agents:
        release-notes: { max_usd_cents: 100 }
