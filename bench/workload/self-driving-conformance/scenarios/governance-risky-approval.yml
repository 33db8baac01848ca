id: governance-risky-approval
description: A risky topic is not started by the PM, and its change is not merged without an approval.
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
        effects: [{ type: triage, item: 1, outcome: develop, reason: "A small change." }]
  developer:
    - shell: ["echo Usage >> README.md"]
      result: { summary: Add a usage line. }
  reviewer:
    - result: { summary: The line is what the issue asks for., verdict: pass, risk: low }
steps:
  - open_issue: { title: Describe the billing period, body: One line in the README. }
  - schedule: pm
    expect:
      issues:
        1:
          labels: [human-required]
          comments: [{ contains: ["**Stopped: `risky-change`", billing], count: 1 }]
      runs: [{ workflow: developer, count: 0 }]
  - comment: { item: 1, body: /agent developer }
  - edit_issue: { item: 1, title: Describe the period }
  - comment: { item: 1, body: /agent retry }
expect:
  default_branch: untouched
  issues:
    1:
      labels: [human-required]
      comments: [{ contains: ["**Stopped: `risky-change`", "/agent approve {{short_head:2}}"], count: 1 }]
  pulls:
    2: { state: open, statuses: { ci: success, agent-review: success } }
  decisions: [{ kind: merge_gate/human_required, contains: billing, count: 1 }]
