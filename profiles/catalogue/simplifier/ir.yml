schema: autonomy.ir.v1
extends: self-driving
only: [reviewer]

agents:
  simplifier:
    behavior: simplifier
    capabilities: [code:propose]
    review: reviewer
    watches: { paths: ["**"] }
    timeout: 45
    triggers:
      - cron: "19 4 * * 6"

policy:
  box:
    proof:
      refactoring_agents: [simplifier]
    budget:
      agents:
        simplifier: { max_usd_cents: 300 }
