id: review-human-block
description: A hold that arrives after a passing review stops the merge, and says why.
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
    - shell: ["echo Usage >> README.md"]
      result: { summary: Add a usage line. }
  reviewer:
    - result: { summary: The line is what the issue asks for., verdict: pass, risk: low }
steps:
  - open_issue: { title: Add usage, body: One line in the README. }
  - comment: { item: 1, body: /agent developer }
    until: reviewer/work
  - label: { item: 2, name: Do-Not-Merge }
    expect:
      pulls:
        2:
          comments: [{ contains: [is not merged, Do-Not-Merge], count: 1 }]
  - comment: { item: 2, body: "Hold off, please: the release is tomorrow." }
  - unlabel: { item: 2, name: Do-Not-Merge }
  - comment: { by: visitor, item: 2, body: ok to merge }
expect:
  default_branch: untouched
  pulls:
    2:
      state: open
      statuses: { ci: success, agent-review: success }
      comments: [{ contains: A comment by owner holds it, count: 1 }]
  decisions: [{ kind: merge_gate/blocked, pr: 2, head: "{{head:2}}", count: 2 }]
