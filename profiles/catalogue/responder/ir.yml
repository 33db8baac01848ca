schema: autonomy.ir.v1
extends: self-driving
only: []

agents:
  responder:
    behavior: responder
    capabilities: [tasks:converse, tasks:author]
    timeout: 10
    triggers:
      - { event: issues, config: { types: [opened] } }

policy:
  box:
    budget:
      agents:
        responder: { max_usd_cents: 50 }
