id: developer-context-review-fix
description: The next attempt is shown the reviewer's finding and the present diff.
repo:
  files:
    AGENTS.md: "Keep changes small.\n"
    README.md: "# Demo\n"
    test.sh: "exit 0\n"
  policy:
    autonomy: { level: develop-only }
    ci: { commands: [sh test.sh] }
model:
  developer:
    - shell: ["echo Usage >> README.md"]
      result: { summary: Add a usage line. }
    - require: [Show the command demo --help., "README.md:2", +Usage]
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
  pull_count: 1
  pulls:
    2:
      changed: [README.md]
      files: { README.md: "# Demo\nUsage\ndemo --help\n" }
  decisions:
    - {
        kind: develop/completed,
        fields: { attempt.index: 2 },
        contains: ["review:", "diff:{{first_head:2}}", "file:AGENTS.md"],
      }
    - { kind: review/pass, head: "{{head:2}}" }
  artifacts: [{ workflow: developer, file: outcome.json, contains: "diff:{{first_head:2}}" }]
