id: parts-in-order
description: A maintainer's issue in three parts merges in order, with one triage and no further word from anyone.
repo:
  files: { README.md: "# Demo\n", test.sh: "exit 0\n" }
  policy:
    autonomy: { level: auto-merge }
    ci: { commands: [sh test.sh] }
model:
  pm:
    - result:
        summary: It is too large for one change.
        effects:
          - type: triage
            item: 1
            outcome: split
            reason: Each chapter can be reviewed alone.
            parts:
              - { title: Describe installing, body: One line. }
              - { title: Describe using, body: One line. }
              - { title: Describe removing, body: One line. }
  developer:
    - item: 2
      require: [Write in British English., "owner (maintainer)", "3. #4 Describe removing"]
      shell: ["echo Install >> README.md"]
      result: { summary: Say how it is installed. }
    - { item: 3, shell: ["echo Use >> README.md"], result: { summary: Say how it is used. } }
    - { item: 4, shell: ["echo Remove >> README.md"], result: { summary: Say how it is removed. } }
  reviewer:
    - require: [Write in British English.]
      result: { summary: Fine., verdict: pass, risk: low }
steps:
  - open_issue: { title: Write the manual, body: Write in British English. }
expect:
  issues:
    1:
      state: closed
      comments:
        [{ contains: ["Status: `done`", "1. #2 Describe installing: merged", "3. #4 Describe removing: merged"] }]
    4: { state: closed, body: { contains: "Part 3 of 3 of #1." } }
  default_branch:
    files: { README.md: "# Demo\nInstall\nUse\nRemove\n" }
    message: { contains: Say how it is removed. }
  model_runs:
    - { agent: pm, count: 1 }
    - { agent: developer, count: 3 }
