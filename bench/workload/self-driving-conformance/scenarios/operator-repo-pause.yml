id: operator-repo-pause
description: A repository pause stops the PM and the developer before any budget, and a merge that is under way.
repo:
  files:
    README.md: "# Demo\n"
    test.sh: "exit 0\n"
  policy:
    autonomy: { level: auto-merge }
    ci: { commands: [sh test.sh] }
model:
  pm:
    - result: { summary: Nothing to decide. }
  developer:
    - shell: ["echo Usage >> README.md"]
      result: { summary: Add a usage line. }
  reviewer:
    - result: { summary: The line is what the issue asks for., verdict: pass, risk: low }
steps:
  - open_issue: { title: Add usage, body: One line in the README. }
  - comment: { item: 1, body: /agent developer }
    until: reviewer/apply
  - open_issue: { title: Operations, body: For commands., labels: [agent-repo-paused] }
  - comment: { item: 3, body: /agent pause repo }
  - open_issue: { title: Add more, body: Another line. }
  - schedule: pm
  - comment: { item: 4, body: /agent developer }
  - dispatch: { workflow: developer, inputs: { issue_number: "4" } }
    expect:
      default_branch: untouched
      issues:
        4:
          comments: [{ contains: The repository is paused }]
      jobs: [{ job: pm/admit, contains: The repository is paused }]
      budgets: [{ count: 2 }]
  - comment: { item: 3, body: /agent resume repo }
  - comment: { item: 4, body: /agent pause repo }
    expect:
      issues:
        3: { labels: [] }
        4: { labels: [agent-repo-paused] }
expect:
  pulls:
    2: { state: merged }
  model_runs:
    - { agent: pm, count: 0 }
    - { agent: developer, count: 1 }
