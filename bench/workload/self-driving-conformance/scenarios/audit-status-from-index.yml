id: audit-status-from-index
description: Status comes from the log, with every artifact gone, and one status comment is edited in place.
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
  - comment: { item: 1, body: /agent developer }
  - expire_artifacts: true
  - comment: { item: 2, body: /agent status }
  - comment: { item: 1, body: /agent summarize }
  - cli:
      {
        args: [status],
        output: { contains: [level develop-only, "#1 input-required", "/agent approve {{short_head:2}}"] },
      }
expect:
  artifacts: []
  issues:
    1:
      comments:
        - { contains: ["open-autonomy:status", input-required], count: 1 }
        - { contains: [Decisions, "ci: passed", "review: pass"], count: 1 }
  pulls:
    2:
      comments: [{ contains: ["Develop attempts: 1 of 3", "Checks: passed. Review: pass", agent-sessions], count: 1 }]
