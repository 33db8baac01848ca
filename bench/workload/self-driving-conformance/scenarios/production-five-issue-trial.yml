id: production-five-issue-trial
description: Five issues go from triage to merge with no person, two pull requests at a time.
repo:
  files:
    README.md: "# Demo\n"
    test.sh: "exit 0\n"
  policy:
    autonomy: { level: auto-merge, max_open_agent_prs: 2 }
    ci: { commands: [sh test.sh] }
model:
  pm:
    - result:
        summary: All five are ready.
        effects:
          - { type: triage, item: 1, outcome: develop, reason: A short page. }
          - { type: triage, item: 2, outcome: develop, reason: A short page. }
          - { type: triage, item: 3, outcome: develop, reason: A short page. }
          - { type: triage, item: 4, outcome: develop, reason: A short page. }
          - { type: triage, item: 5, outcome: develop, reason: A short page. }
  developer:
    - { item: 1, shell: ["echo Page > page-1.md"], result: { summary: Add page 1. } }
    - { item: 2, shell: ["echo Page > page-2.md"], result: { summary: Add page 2. } }
    - { item: 3, shell: ["echo Page > page-3.md"], result: { summary: Add page 3. } }
    - { item: 4, shell: ["echo Page > page-4.md"], result: { summary: Add page 4. } }
    - { item: 5, shell: ["echo Page > page-5.md"], result: { summary: Add page 5. } }
  reviewer:
    - result: { summary: The line is what the issue asks for., verdict: pass, risk: low }
steps:
  - open_issue: { title: Add page 1, body: A short page. }
  - open_issue: { title: Add page 2, body: A short page. }
  - open_issue: { title: Add page 3, body: A short page. }
  - open_issue: { title: Add page 4, body: A short page. }
  - open_issue: { title: Add page 5, body: A short page. }
  - schedule: pm
expect:
  issues:
    1: { state: closed, state_reason: completed }
    2: { state: closed, state_reason: completed }
    3: { state: closed, state_reason: completed }
    4: { state: closed, state_reason: completed }
    5: { state: closed, state_reason: completed }
  pull_count: 5
  default_branch:
    commits: 5
    changed: [page-1.md, page-2.md, page-3.md, page-4.md, page-5.md]
  model_runs: [{ agent: developer, count: 5 }]
  decisions:
    - { kind: dispatch/queued, contains: max_open_agent_prs, count: { min: 3 } }
    - { kind: escalation, count: 0 }
