# Every agent that `open-autonomy add` offers. Each further one is a folder here, with its skill and its scenario.
schema: autonomy.ir.v1
extends: self-driving

agents:
  pull-reviewer: { from: ./pull-reviewer }
  responder: { from: ./responder }
  duplicate-finder: { from: ./duplicate-finder }
  docs-keeper: { from: ./docs-keeper }
  test-writer: { from: ./test-writer }
  flaky-mender: { from: ./flaky-mender }
  release-notes: { from: ./release-notes }
  dead-code: { from: ./dead-code }
  simplifier: { from: ./simplifier }
  digest: { from: ./digest }
  guide-checker: { from: ./guide-checker }
