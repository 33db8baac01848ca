id: pm-follow-up-after-needs-info
description: An answer has the issue triaged again, the label taken off and the work done.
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
        summary: One issue is triaged.
        effects: [{ type: triage, item: 1, outcome: needs_info, reason: "Which page is unclear?" }]
    - require: The README needs a usage line.
      result:
        summary: It is clear now.
        effects: [{ type: triage, item: 1, outcome: develop, reason: One line in the README. }]
  developer:
    - shell: ["echo Usage >> README.md"]
      result: { summary: Add a usage line. }
  reviewer:
    - result: { summary: The line is what the issue asks for., verdict: pass, risk: low }
steps:
  - open_issue: { title: Improve the docs, body: They could be better. }
  - schedule: pm
  - comment: { item: 1, body: The README needs a usage line. }
  - schedule: pm
expect:
  issues:
    1:
      state: closed
      labels: []
      comments: [{ contains: Which page is unclear?, count: 1 }]
  pulls:
    2: { state: merged }
  decision_order: [pm_triage/needs_info, pm_triage/develop, control/cleared, develop/completed, close/closed]
