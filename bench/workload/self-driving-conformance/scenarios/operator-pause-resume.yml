id: operator-pause-resume
description: A paused issue starts no run and gets no budget. Resuming lets the work start.
repo:
  files:
    README.md: "# Demo\n"
    test.sh: "exit 0\n"
  policy:
    autonomy: { level: auto-merge }
    ci: { commands: [sh test.sh] }
users: { owner: admin, visitor: read }
model:
  developer:
    - shell: ["echo Usage >> README.md"]
      result: { summary: Add a usage line. }
  reviewer:
    - result: { summary: The line is what the issue asks for., verdict: pass, risk: low }
steps:
  - open_issue: { title: Add usage, body: One line in the README. }
  - comment: { item: 1, body: /agent pause }
  - comment: { item: 1, body: /agent status }
  - comment: { item: 1, body: /agent developer }
  - dispatch: { workflow: developer, inputs: { issue_number: "1" } }
  - comment: { by: visitor, item: 1, body: /agent resume }
    expect:
      issues:
        1:
          labels: [agent-paused]
          comments:
            - { contains: ["Status:", "Labels: `agent-paused`", "Active runs: none"] }
            - { contains: "developer did not start. #1 is paused" }
            - { contains: Only people with write access, count: 1 }
      budgets: []
  - comment: { item: 1, body: /agent resume }
    expect:
      issues:
        1: { labels: [] }
  - comment: { item: 1, body: /agent developer }
expect:
  issues:
    1: { state: closed }
  decision_order: [control/paused, dispatch/refused, control/resumed, dispatch/admitted]
