id: guide-checker
description: A pull request that breaks a written rule is told which.
profile: .
repo:
  files: { CONTRIBUTING.md: "Link the issue that a change resolves.\n" }
model:
  guide-checker:
    - require: [Link the issue that a change resolves., Add a limit]
      result: { summary: No issue., effects: [{ type: comment, body: Please link the issue. }] }
steps:
  - open_pull: { branch: limit, title: Add a limit, files: { limit.txt: "0\n" } }
expect:
  pulls: { 1: { state: open, comments: [{ contains: Please link the issue. }] } }
