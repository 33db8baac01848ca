# For a repository of documents: the loop from issue to merge, with agents that can change nothing else.
schema: autonomy.ir.v1
extends: self-driving
only: [pm, developer, reviewer, ask, maintainer]

agents:
  developer:
    capabilities:
      - code:propose@docs
      - "code:propose@**/*.{md,mdx,rst,adoc}"
      - tasks:converse
  docs-keeper: { from: catalogue }
