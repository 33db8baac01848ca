id: pm-open-pr-review
description: An issue whose branch already has a pull request gets a review, and no second developer.
repo:
  files:
    README.md: "# Demo\n"
    test.sh: "exit 0\n"
  policy:
    autonomy: { level: auto-merge }
    ci: { commands: [sh test.sh] }
model:
  pm:
    - result:
        summary: One issue is triaged.
        effects: [{ type: triage, item: 1, outcome: develop, reason: "One line in the README." }]
  reviewer:
    - result: { summary: The line is what the issue asks for., verdict: pass, risk: low }
steps:
  - open_issue: { title: Add usage, body: One line in the README. }
  - open_pull: { branch: agent/issue-1, title: Add usage, body: A start., files: { README.md: "# Demo\nUsage\n" } }
  - schedule: pm
expect:
  default_branch: untouched
  pull_count: 1
  pulls:
    2:
      comments: [{ contains: /agent reviewer, count: 1 }]
      reviews: [{ contains: pass, count: 1 }]
  runs:
    - { workflow: reviewer, event: workflow_dispatch, count: 1 }
    - { workflow: developer, count: 0 }
  decisions: [{ kind: review/pass, pr: 2, head: "{{head:2}}", count: 1 }]
