id: planner-dedupes-existing-work
description: An item that has an open or a closed issue gets no second one.
repo:
  files:
    README.md: "# Demo\n"
    test.sh: "exit 0\n"
    .open-autonomy/roadmap.yml: |
      schema: open-autonomy.roadmap.v2
      direction: A README that explains itself.
      items:
        - { id: usage, title: Explain the usage, phase: 1, priority: low, proof_gate: usage-shown, acceptance: [It shows a command.] }
        - { id: faq, title: Answer common questions, phase: 2, priority: medium, depends_on: [usage], proof_gate: faq-shown }
        - { id: licence, title: Name the licence, phase: 1, priority: high, proof_gate: licence-shown }
  policy:
    autonomy: { level: auto-merge }
    ci: { commands: [sh test.sh] }
model:
  planner:
    - require: usage-shown
      result:
        summary: Three items need an issue.
        effects:
          - { type: create_issue, roadmap_item: usage, title: Explain the usage, body: Add a section. }
          - { type: create_issue, roadmap_item: faq, title: Answer common questions, body: Add a section. }
          - { type: create_issue, roadmap_item: licence, title: Name the licence, body: Add a line. }
steps:
  - open_issue: { title: Explain the usage., body: Somebody was quicker. }
  - open_issue: { title: name the licence, body: Done by hand. }
  - close: { item: 2 }
  - schedule: planner
  - close: { item: 3 }
  - schedule: planner
  - comment: { item: 1, body: /agent planner }
expect:
  issue_count: 3
  issues:
    3: { title: Answer common questions, state: closed }
  model_runs: [{ agent: planner, count: 2 }]
  decisions:
    - { kind: plan/deduplicated, issue: 1, contains: "open issue #1" }
    - { kind: plan/deduplicated, issue: 2, contains: "closed issue #2" }
    - { kind: plan/deduplicated, issue: 3, contains: "closed issue #3" }
    - { kind: plan/created, count: 1 }
