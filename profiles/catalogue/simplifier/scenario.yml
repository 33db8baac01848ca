id: simplifier
description: Recent code is made plainer, and a week without a change calls no model.
profile: .
repo:
  files: { src/app.js: "export const limit = 10;\n" }
  policy: { ci: { commands: ["true"] } }
model:
  simplifier:
    - { result: { summary: Nothing to do. } }
    - require: [Change the code]
      shell: ["echo 'export const limit = 20; // Rows a page.' > src/app.js"]
      result: { summary: One small change. }
  reviewer:
    - result: { summary: Fine., verdict: pass, risk: low }
steps:
  - schedule: simplifier
  - schedule: simplifier
    expect: { model_runs: [{ agent: simplifier, count: 1 }] }
  - push: { files: { src/app.js: "export const limit = 20;\n" }, message: Change the code }
  - schedule: simplifier
expect:
  pulls: { 1: { state: open, changed: [src/app.js], statuses: { ci: success, agent-review: success } } }
