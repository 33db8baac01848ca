schema: autonomy.ir.v1
extends: self-driving
only: [reviewer]

agents:
  docs-keeper:
    behavior: docs-keeper
    capabilities: [code:propose@docs, "code:propose@**/*.{md,mdx,rst,adoc}"]
    review: reviewer
    watches: { paths: ["**"] }
    timeout: 30
    triggers:
      - cron: "14 5 * * 2"

policy:
  box:
    budget:
      agents:
        docs-keeper: { max_usd_cents: 200 }
