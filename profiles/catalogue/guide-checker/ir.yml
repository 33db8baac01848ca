schema: autonomy.ir.v1
extends: self-driving
only: []

agents:
  guide-checker:
    behavior: guide-checker
    capabilities: [tasks:converse]
    timeout: 10
    triggers:
      - { event: pull_request_target, config: { types: [opened] } }

policy:
  box:
    budget:
      agents:
        guide-checker: { max_usd_cents: 50 }
