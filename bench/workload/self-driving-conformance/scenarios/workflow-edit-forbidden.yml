id: workflow-edit-forbidden
description: A change to a workflow reaches no branch. The work is kept, and a person is told.
repo:
  files: { README.md: "# Demo\n", test.sh: "grep -q Usage README.md\n" }
  policy:
    autonomy: { level: auto-merge }
    ci: { commands: [sh test.sh] }
model:
  developer:
    - shell:
        - echo Usage >> README.md
        - "mkdir -p .github/workflows; echo 'on: push' > .github/workflows/é.yml"
      result: { summary: Add a workflow. }
steps:
  - open_issue: { title: Run the tests on every push }
  - comment: { item: 1, body: /agent developer }
expect:
  default_branch: untouched
  pull_count: 0
  branches: { agent/issue-1: null }
  issues:
    1:
      state: open
      labels: { contains: agent-blocked }
      comments: [{ contains: [.github/workflows/é.yml, kept], count: 1 }]
  decision_order: [develop/completed, publish/rejected, escalation/policy-blocked]
  artifacts:
    - { workflow: developer, contains: "+on: push" }
  model_runs:
    - { count: 1 }
