schema: autonomy.ir.v1
extends: self-driving
only: []

agents:
  duplicate-finder:
    behavior: duplicate-finder
    capabilities: [tasks:converse]
    timeout: 10
    triggers:
      - { event: issues, config: { types: [opened] } }

policy:
  box:
    budget:
      agents:
        duplicate-finder: { max_usd_cents: 50 }
