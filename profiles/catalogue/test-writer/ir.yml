schema: autonomy.ir.v1
extends: self-driving
only: [reviewer]

agents:
  test-writer:
    behavior: test-writer
    capabilities:
      - "code:propose@**/{test,tests,spec,__tests__}/**"
      - "code:propose@**/*{.,_}{test,spec}.*"
      - "code:propose@**/test_*.py"
    review: reviewer
    watches: { paths: ["**"] }
    timeout: 45
    triggers:
      - cron: "23 5 * * 3"

policy:
  box:
    budget:
      agents:
        test-writer: { max_usd_cents: 300 }
