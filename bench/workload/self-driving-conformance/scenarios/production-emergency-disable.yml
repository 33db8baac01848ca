id: production-emergency-disable
description: The emergency switch stops the PM, a command and a dispatch before any budget is opened. Turning it off resumes routing.
repo:
  files: { README.md: "# Demo\n", test.sh: "exit 0\n" }
  policy:
    autonomy: { level: auto-merge }
    ci: { commands: [sh test.sh] }
model:
  pm:
    - result:
        summary: One issue is clear.
        effects:
          [
            {
              type: triage,
              item: 1,
              outcome: develop,
              reason: It is small and clear.,
              acceptance: [The README has a usage line.],
            },
          ]
  developer:
    - shell: ["echo Usage >> README.md"]
      result: { summary: Add a usage line }
  reviewer:
    - result: { summary: Fine, verdict: pass, risk: low }
steps:
  - open_issue: { title: Add usage, body: One line in the README. }
  - set_variable: { name: PUBLIC_AGENT_REPO_PAUSED, value: "true" }
  - schedule: pm
  - comment: { item: 1, body: /agent developer }
  - dispatch: { workflow: developer, inputs: { issue_number: 1 } }
    expect:
      jobs:
        - { job: pm/admit, contains: PUBLIC_AGENT_REPO_PAUSED }
        - { job: developer/admit, contains: PUBLIC_AGENT_REPO_PAUSED }
        - { job: pm/work, conclusion: skipped }
        - { job: developer/work, conclusion: skipped }
      issues:
        1: { state: open, comments: [{ contains: PUBLIC_AGENT_REPO_PAUSED }] }
      decisions:
        - { kind: dispatch/refused, agent: developer, contains: PUBLIC_AGENT_REPO_PAUSED }
        - { kind: dispatch/admitted, count: 0 }
      model_runs: []
      budgets: []
  - set_variable: { name: PUBLIC_AGENT_REPO_PAUSED, value: "false" }
  - schedule: pm
expect:
  decision_order: [dispatch/refused, pm_triage/develop, develop/completed, review/pass, merge_gate/merged]
  issues:
    1: { state: closed }
  pulls:
    2: { state: merged }
  model_runs:
    - { agent: pm, count: 1 }
    - { agent: developer, count: 1 }
