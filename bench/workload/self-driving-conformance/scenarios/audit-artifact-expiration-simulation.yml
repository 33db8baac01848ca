id: audit-artifact-expiration-simulation
description: After the artifacts expire, the log still says why one issue merged and another stopped.
repo:
  files:
    README.md: "# Demo\n"
    test.sh: "exit 0\n"
  policy:
    autonomy: { level: auto-merge }
    ci: { commands: [sh test.sh] }
model:
  developer:
    - { item: 1, shell: ["echo Usage >> README.md"], result: { summary: Add a usage line. } }
    - { item: 3, result: { summary: The README says this already. } }
  reviewer:
    - result: { summary: The line is what the issue asks for., verdict: pass, risk: low }
steps:
  - open_issue: { title: Add usage, body: One line in the README. }
  - comment: { item: 1, body: /agent developer }
  - open_issue: { title: Add a heading, body: At the top. }
  - comment: { item: 3, body: /agent developer }
  - advance_minutes: 144000
  - expire_artifacts: true
  - cli: { args: [why, "1"], output: { contains: ["#1 is done", passed the checks and a low-risk review by reviewer] } }
  - cli: { args: [why, "3"], output: { contains: ["#3 is input-required", made no change, "Next:"] } }
expect:
  artifacts: []
