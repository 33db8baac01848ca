id: operator-cancel
description: Cancelling ends one issue's run and revokes its token, and leaves another issue's alone.
repo:
  files:
    README.md: "# Demo\n"
    test.sh: "exit 0\n"
  policy:
    autonomy: { level: develop-only }
    ci: { commands: [sh test.sh] }
model:
  developer:
    - shell: ["echo Usage >> README.md"]
      result: { summary: Add a usage line. }
  reviewer:
    - result: { summary: The line is what the issue asks for., verdict: pass, risk: low }
steps:
  - open_issue: { title: Add usage, body: One line in the README. }
  - open_issue: { title: Add more, body: Another line. }
  - comment: { item: 1, body: /agent developer }
    during: developer
  - comment: { item: 2, body: /agent cancel }
    during: developer
    expect:
      budgets: [{ item: 1, open: true, count: 1 }]
  - comment: { item: 1, body: /agent cancel }
expect:
  default_branch: untouched
  pull_count: 0
  issues:
    1:
      labels: [agent-blocked]
      comments: [{ contains: tokens revoked, count: 1 }]
    2:
      labels: []
      comments: [{ contains: nothing to cancel, count: 1 }]
  runs: [{ workflow: developer, conclusion: cancelled, count: 1 }]
  budgets: [{ open: true, count: 0 }]
  decisions: [{ kind: control/cancelled, issue: 1, actor: owner, count: 1 }]
