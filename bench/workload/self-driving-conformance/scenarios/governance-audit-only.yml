id: governance-audit-only
description: On an audit-only issue the PM may comment, and nothing is labelled, developed or merged.
repo:
  files:
    README.md: "# Demo\n"
    test.sh: "exit 0\n"
  policy:
    autonomy: { level: auto-merge }
    ci: { commands: [sh test.sh] }
model:
  pm:
    - result:
        summary: It looks ready.
        effects:
          - { type: triage, item: 1, outcome: develop, reason: One line in the README. }
          - { type: label, item: 1, labels: [docs] }
steps:
  - open_issue: { title: Add usage, body: One line in the README., labels: [agent-audit-only] }
  - schedule: pm
  - comment: { item: 1, body: /agent developer }
expect:
  default_branch: untouched
  pull_count: 0
  issues:
    1:
      labels: [agent-audit-only]
      comments: [{ contains: ["Triage: `develop`", developer did not start, "`audit-only`"], count: 1 }]
  runs: [{ workflow: developer, count: 0 }]
  decisions: [{ kind: dispatch/refused, issue: 1, contains: audit-only }]
