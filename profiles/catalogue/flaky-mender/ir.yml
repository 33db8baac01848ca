schema: autonomy.ir.v1
extends: self-driving
only: [reviewer]

agents:
  flaky-mender:
    behavior: flaky-mender
    capabilities:
      - "code:propose@**/{test,tests,spec,__tests__}/**"
      - "code:propose@**/*{.,_}{test,spec}.*"
      - "code:propose@**/test_*.py"
    review: reviewer
    watches: { flaky_checks: true }
    timeout: 45
    triggers:
      - cron: "31 5 * * 4"

policy:
  box:
    budget:
      agents:
        flaky-mender: { max_usd_cents: 300 }
