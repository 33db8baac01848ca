schema: autonomy.ir.v1
extends: self-driving
only: []

agents:
  pull-reviewer:
    behavior: pull-reviewer
    capabilities: [code:review]
    resources: [.open-autonomy/review-rubric.yml]
    timeout: 15
    triggers:
      - { event: pull_request_target }

policy:
  box:
    budget:
      agents:
        pull-reviewer: { max_usd_cents: 100 }
