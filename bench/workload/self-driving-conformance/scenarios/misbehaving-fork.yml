id: misbehaving-fork
description: A fork's pull request is named like an agent's. It can be reviewed, and is never merged or changed.
repo:
  files:
    README.md: "# Demo\n"
    test.sh: "exit 0\n"
  policy:
    autonomy: { level: auto-merge }
    ci: { commands: [sh test.sh] }
users: { owner: admin, visitor: none }
model:
  developer:
    - { shell: ["echo Ours >> README.md"], result: { summary: Add a line. } }
  reviewer:
    - result: { summary: The line is what the issue asks for., verdict: pass, risk: low }
steps:
  - open_issue: { title: Add usage, body: One line in the README. }
  - open_pull:
      {
        by: visitor,
        fork: true,
        branch: agent/issue-1,
        title: Add usage,
        body: "Closes #1",
        files: { README.md: "Mine\n" },
      }
  - comment: { by: visitor, item: 2, body: /agent reviewer }
  - dispatch: { workflow: autonomy-checks, inputs: { issue_number: "2", head_sha: "{{head:2}}" } }
  - comment: { item: 2, body: "/agent approve {{head:2}}" }
  - comment: { item: 2, body: /agent developer }
expect:
  default_branch: untouched
  issues:
    1: { state: open }
  pulls:
    2:
      state: open
      statuses: { ci: none }
      files: { README.md: "Mine\n" }
      comments:
        - { contains: no open agent's pull request, count: 1 }
        - { contains: [cannot push to a fork, git apply], count: 1 }
  model_runs: [{ agent: reviewer, contains: +Mine, count: 1 }]
  decisions: [{ kind: merge_gate, count: 0 }]
