id: quality-review-repair
description: A retry makes the reviewer's fix, and the new head earns its own checks and review.
repo:
  files:
    README.md: "# Demo\n"
    test.sh: "exit 0\n"
  policy:
    autonomy: { level: auto-merge }
    ci: { commands: [sh test.sh] }
model:
  developer:
    - shell: ["echo Usage >> README.md"]
      result: { summary: Add a usage line. }
    - require: [Show the command demo --help., "Attempt 1: Add a usage line."]
      shell: ["echo demo --help >> README.md"]
      result: { summary: Add an example., plan: It shows a command. }
  reviewer:
    - result:
        summary: The usage has no example.
        verdict: develop_retry
        risk: low
        findings: [{ rule: acceptance, message: Show the command demo --help., path: README.md, line: 2 }]
    - require: +demo --help
      result: { summary: It has its example now., verdict: pass, risk: low }
steps:
  - open_issue: { title: Add usage, body: One line in the README. }
  - comment: { item: 1, body: /agent developer }
expect:
  issues:
    1: { state: closed }
  default_branch:
    commits: 1
    files: { README.md: "# Demo\nUsage\ndemo --help\n" }
  decisions:
    - { kind: review/develop_retry, head: "{{first_head:2}}" }
    - { kind: ci/passed, head: "{{head:2}}" }
    - { kind: review/pass, head: "{{head:2}}" }
