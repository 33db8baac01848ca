id: oss-release-dogfood
description: >-
  A package built here is installed under this project's own policy, roadmap and constitution. A change passes the
  shipped gates, and its records name that release. One quick test stands in for the project's test suite.
repo:
  install: false
  files:
    README.md: "# open-autonomy\n"
    .github/workflows/ci.yml: |
      name: ci
      on: workflow_dispatch
      permissions: { contents: read }
      jobs:
        test:
          runs-on: ubuntu-latest
          steps:
            - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1
            - run: grep Usage README.md
model:
  developer:
    - require: Deterministic code grants authority
      shell: ["echo Usage >> README.md"]
      result: { summary: Add a usage line }
  reviewer:
    - result: { summary: Fine, verdict: pass, risk: low }
steps:
  - shell:
      push: true
      run: |
        project="{{scenario_dir}}/../../../.."
        release=$(mktemp -d -p "$HOME")
        node "$project/scripts/pack-built.mjs" "$release" 1.2.3-rehearsal
        tar -xzf "$release/open-autonomy.tgz" -C "$release"
        mkdir .open-autonomy docs
        for file in docs/CONSTITUTION.md .open-autonomy/policy.yml .open-autonomy/roadmap.yml; do
          cp "$project/$file" "$file"
        done
        node "$release/package/bin/open-autonomy.js" init --test "grep Usage README.md"
  - shell: { run: git tag v1.2.3-rehearsal && git push --quiet origin v1.2.3-rehearsal }
  - open_issue: { title: Add usage }
  - comment: { item: 1, body: /agent developer }
    expect:
      pulls:
        2: { state: open, statuses: { ci: success } }
  - comment: { item: 2, body: "/agent approve {{head:2}}" }
expect:
  issues:
    1: { state: closed }
  pulls:
    2: { state: merged }
  runs: [{ workflow: ci, conclusion: success }]
  default_branch:
    files: { .open-autonomy/autonomy.yml: { contains: 1.2.3-rehearsal } }
  decisions:
    - { kind: develop/completed, fields: { version: 1.2.3-rehearsal, profile: self-driving } }
    - { kind: ci/passed, fields: { version: 1.2.3-rehearsal } }
    - { kind: review/pass, fields: { version: 1.2.3-rehearsal } }
    - { kind: merge_gate/merged, fields: { version: 1.2.3-rehearsal } }
