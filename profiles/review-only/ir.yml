# For a first week: every pull request gets a review, and no agent changes any code.
schema: autonomy.ir.v1
extends: self-driving
only: [ask]

agents:
  pull-reviewer: { from: catalogue }
