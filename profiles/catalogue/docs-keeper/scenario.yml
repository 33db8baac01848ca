id: docs-keeper
description: The docs follow a change, and a week without one calls no model.
profile: .
repo:
  files: { README.md: "The limit is 10.\n", src/app.js: "export const limit = 10;\n" }
  policy: { ci: { commands: ["true"] } }
model:
  docs-keeper:
    - { result: { summary: Nothing to do. } }
    - require: [Change the code]
      shell: ["echo The limit is 20. > README.md"]
      result: { summary: One small change. }
  reviewer:
    - result: { summary: Fine., verdict: pass, risk: low }
steps:
  - schedule: docs-keeper
  - schedule: docs-keeper
    expect: { model_runs: [{ agent: docs-keeper, count: 1 }] }
  - push: { files: { src/app.js: "export const limit = 20;\n" }, message: Change the code }
  - schedule: docs-keeper
expect:
  pulls: { 1: { state: open, changed: [README.md], statuses: { ci: success, agent-review: success } } }
