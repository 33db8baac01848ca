id: planning-control-files-present
description: Preflight validates each control file and reports its role. It notices one that is then broken.
repo:
  install: false
  files: { README.md: "# Demo\n", test.sh: "exit 0\n" }
steps:
  - cli: { args: [init], push: true }
  - cli: { args: [provision] }
  - dispatch: { workflow: autonomy-preflight }
    expect:
      runs: [{ workflow: autonomy-preflight, conclusion: success, count: 1 }]
      artifacts:
        - workflow: autonomy-preflight
          file: report.md
          contains:
            - .open-autonomy/constitution.md
            - .open-autonomy/autonomy.yml
            - .open-autonomy/policy.yml
            - .open-autonomy/roadmap.yml
            - .open-autonomy/review-rubric.yml
            - .codex/skills/developer/SKILL.md
  - push: { files: { .open-autonomy/roadmap.yml: "items: [{ id: untitled }]\n", .open-autonomy/constitution.md: null } }
  - cli:
      args: [doctor]
      exit_code: 1
      output: { contains: [".open-autonomy/roadmap.yml:1:", .open-autonomy/constitution.md, Not ready] }
  - shell: { run: git revert --no-commit HEAD, push: true }
  - cli: { args: [doctor], output: { matches: "\\nReady" } }
expect:
  model_runs: []
