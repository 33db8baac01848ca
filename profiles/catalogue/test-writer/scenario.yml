id: test-writer
description: A change gets a test, and a week without one calls no model.
profile: .
repo:
  files: { src/app.js: "export const limit = 10;\n" }
  policy: { ci: { commands: ["true"] } }
model:
  test-writer:
    - { result: { summary: Nothing to do. } }
    - require: [Change the code]
      shell: ["mkdir test && echo true > test/limit.sh"]
      result: { summary: One small change. }
  reviewer:
    - result: { summary: Fine., verdict: pass, risk: low }
steps:
  - schedule: test-writer
  - schedule: test-writer
    expect: { model_runs: [{ agent: test-writer, count: 1 }] }
  - push: { files: { src/app.js: "export const limit = 20;\n" }, message: Change the code }
  - schedule: test-writer
expect:
  pulls: { 1: { state: open, changed: [test/limit.sh], statuses: { ci: success, agent-review: success } } }
