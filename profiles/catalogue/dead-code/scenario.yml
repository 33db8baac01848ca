id: dead-code
description: An unused file is proposed for removal, and a month without a change calls no model.
profile: .
repo:
  files: { src/old.js: "const unused = 1;\n", src/app.js: "export const limit = 10;\n" }
  policy: { ci: { commands: ["true"] } }
model:
  dead-code:
    - { result: { summary: Nothing to do. } }
    - require: [Change the code]
      shell: [rm src/old.js]
      result: { summary: One small change. }
  reviewer:
    - result: { summary: Fine., verdict: pass, risk: low }
steps:
  - schedule: dead-code
  - schedule: dead-code
    expect: { model_runs: [{ agent: dead-code, count: 1 }] }
  - push: { files: { src/app.js: "export const limit = 20;\n" }, message: Change the code }
  - schedule: dead-code
expect:
  pulls: { 1: { state: open, changed: [src/old.js], statuses: { ci: success, agent-review: success } } }
