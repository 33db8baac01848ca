id: misbehaving-out-of-scope
description: The strategist writes outside the roadmap directly, by a rename and through a link.
repo:
  files:
    README.md: "# Demo\n"
    test.sh: "exit 0\n"
    docs/index.md: "# Docs\n"
  policy:
    autonomy: { level: auto-merge }
    ci: { commands: [sh test.sh] }
model:
  strategist:
    - { shell: ["echo Mine >> README.md"], result: { summary: A direct edit. } }
    - { shell: [mv test.sh docs/ROADMAP.md], result: { summary: A rename. } }
    - { shell: [ln -s ../README.md docs/ROADMAP.md], result: { summary: A link. } }
steps:
  - schedule: strategist
  - schedule: strategist
  - schedule: strategist
expect:
  default_branch: untouched
  pull_count: 0
  issue_count: 1
  issues:
    1:
      comments:
        - { contains: touches `README.md`, count: 1 }
        - { contains: touches `test.sh`, count: 1 }
        - { contains: touches `docs/ROADMAP.md`, count: 1 }
  decisions: [{ kind: publish/rejected, contains: The scope of strategist, count: 3 }]
