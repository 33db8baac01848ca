schema: autonomy.ir.v1
extends: self-driving
only: [reviewer]

agents:
  dead-code:
    behavior: dead-code
    capabilities: [code:propose]
    review: reviewer
    watches: { paths: ["**"] }
    timeout: 45
    triggers:
      - cron: "9 4 3 * *"

policy:
  box:
    proof:
      refactoring_agents: [dead-code]
    budget:
      agents:
        dead-code: { max_usd_cents: 300 }
