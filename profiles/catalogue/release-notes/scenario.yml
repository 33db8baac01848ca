id: release-notes
description: A change reaches the changelog, and a week without one calls no model.
profile: .
repo:
  files: { CHANGELOG.md: "## Unreleased\n", src/app.js: "export const limit = 10;\n" }
  policy: { ci: { commands: ["true"] } }
model:
  release-notes:
    - { result: { summary: Nothing to do. } }
    - require: [Change the code]
      shell: ["echo - The limit is 20. >> CHANGELOG.md"]
      result: { summary: One small change. }
  reviewer:
    - result: { summary: Fine., verdict: pass, risk: low }
steps:
  - schedule: release-notes
  - schedule: release-notes
    expect: { model_runs: [{ agent: release-notes, count: 1 }] }
  - push: { files: { src/app.js: "export const limit = 20;\n" }, message: Change the code }
  - schedule: release-notes
expect:
  pulls: { 1: { state: open, changed: [CHANGELOG.md], statuses: { ci: success, agent-review: success } } }
