id: decision-memory-e2e
description: The PM starts a small issue, and every stage up to its closing leaves a record.
repo:
  files: { README.md: "# Demo\n", test.sh: "grep -q Usage README.md\n" }
  policy:
    autonomy: { level: auto-merge }
    ci: { commands: [sh test.sh] }
model:
  pm:
    - require: Add usage
      result:
        summary: One issue is ready.
        effects: [{ type: triage, item: 1, outcome: develop, reason: One line in the README. }]
  developer:
    - shell: ["echo Usage >> README.md"]
      result: { summary: Add a usage line. }
  reviewer:
    - require: +Usage
      result: { summary: The line is what the issue asks for., verdict: pass, risk: low }
steps:
  - open_issue: { title: Add usage, body: One line in the README. }
  - schedule: pm
expect:
  issues:
    1: { state: closed, state_reason: completed }
  pulls:
    2: { state: merged, head: agent/issue-1 }
  default_branch:
    commits: 1
    message: { matches: "^Decision-Log: [0-9a-f]{40}$" }
  decision_order:
    - pm_triage/develop
    - dispatch/admitted
    - develop/completed
    - publish/accepted
    - ci/passed
    - review/pass
    - merge_gate/approved
    - merge_gate/merged
    - close/closed
  decisions:
    - { kind: pm_triage/develop, issue: 1, count: 1, fields: { schema: volter.agent.decision.v1 } }
    - { kind: develop/completed, issue: 1, count: 1, fields: { attempt.index: 1 } }
    - { kind: publish/accepted, issue: 1, head: "{{head:2}}", count: 1 }
    - { kind: ci/passed, issue: 1, pr: 2, head: "{{head:2}}", count: 1 }
    - { kind: review/pass, issue: 1, pr: 2, head: "{{head:2}}", agent: reviewer, count: 1 }
    - { kind: merge_gate/merged, issue: 1, pr: 2, head: "{{head:2}}", count: 1 }
    - { kind: close/closed, issue: 1, count: 1 }
  artifacts:
    - { workflow: developer, contains: echo Usage }
  budgets:
    - { open: false, count: 3 }
    - { open: true, count: 0 }
