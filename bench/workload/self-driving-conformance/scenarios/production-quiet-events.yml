id: production-quiet-events
description: What outside services say on a person's pull request starts no job.
repo:
  files: { README.md: "# Demo\n" }
  policy:
    ci: { commands: ["true"], required_checks: [ci, preview] }
users: { owner: admin, "previews[bot]": write }
steps:
  - open_pull: { branch: feature, title: Add usage, files: { README.md: "# Demo\nUsage\n" } }
  - status: { by: "previews[bot]", item: 1, context: preview, state: success }
  - status: { by: "previews[bot]", item: 1, context: coverage, state: failure }
  - status: { by: "previews[bot]", item: 1, context: size, state: success }
  - comment: { by: "previews[bot]", item: 1, body: The preview is ready. }
    expect:
      jobs: [{ conclusion: success, count: 0 }, { conclusion: failure, count: 0 }]
  - status: { by: "previews[bot]", context: preview, state: failure }
expect:
  jobs: [{ job: autonomy-control/control, conclusion: success, count: 1 }]
