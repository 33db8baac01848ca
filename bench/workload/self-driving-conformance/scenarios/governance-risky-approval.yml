id: governance-risky-approval
description: A change on a reserved topic is made unasked, and a maintainer is asked once, before it merges.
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
    - shell: ["echo Monthly > billing.md"]
      result: { summary: Add a usage line. }
  reviewer:
    - result: { summary: The line is what the issue asks for., verdict: pass, risk: low }
steps:
  - open_issue: { title: Describe the billing period, body: One line. }
  - schedule: pm
  - comment: { item: 1, body: /agent retry }
expect:
  default_branch: untouched
  issues:
    1:
      labels: [human-required]
      comments: [{ contains: ["**Stopped: `risky-change`", "/agent approve {{short_head:2}}"], count: 1 }]
  pulls:
    2: { state: open, statuses: { ci: success, agent-review: success } }
  decisions: [{ kind: merge_gate/human_required, contains: billing, count: 1 }, { kind: escalation, count: 1 }]
