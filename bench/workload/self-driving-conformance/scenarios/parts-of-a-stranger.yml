id: parts-of-a-stranger
description: A stranger's issue gains no trust by being split. Holding, cancelling and closing it reach its parts.
repo:
  files: { README.md: "# Demo\n", test.sh: "exit 0\n" }
  policy:
    autonomy: { level: auto-merge }
    ci: { commands: [sh test.sh] }
users: { owner: admin, visitor: none }
model:
  pm:
    - result:
        summary: It is too large for one change.
        effects:
          - type: triage
            item: 1
            outcome: split
            reason: Two chapters.
            parts: [{ title: First, body: One line. }, { title: Second, body: One line. }]
  developer:
    - require: ["visitor (UNTRUSTED"]
      shell: ["echo More >> README.md"]
      result: { summary: Add a line. }
  reviewer:
    - result: { summary: Fine., verdict: pass, risk: low }
steps:
  - open_issue: { by: visitor, title: Write the manual, body: All of it. }
    expect:
      issue_count: 3
      issues: { 1: { comments: [{ contains: "does not let its parts start by themselves" }] } }
      model_runs: [{ agent: developer, count: 0 }]
  - label: { item: 1, name: ready }
    until: reviewer/work
  - label: { item: 1, name: do-not-merge }
    expect:
      pulls: { 4: { state: open, comments: [{ contains: "`do-not-merge` on #1 holds it" }] } }
  - comment: { item: 1, body: /agent cancel }
  - unlabel: { item: 1, name: do-not-merge }
    expect: { default_branch: untouched }
  - close: { item: 1 }
expect:
  default_branch: untouched
  issues: { 2: { state: closed }, 3: { state: closed } }
  pulls: { 4: { state: closed } }
  model_runs: [{ agent: developer, count: 1 }]
