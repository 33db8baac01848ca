schema: open-autonomy.roadmap.v2

direction: >-
  A maintainer can hand a repository's routine work to agents, and trust the limits without trusting the model.
  So far the evidence comes from a simulator and a scripted model. First replace those assumptions with live evidence,
  then fit more repositories, and only then add features.

items:
  - id: first-live-run
    title: Run the testbed on real GitHub
    phase: 1
    priority: high
    proof_gate: live-testbed
    acceptance:
      - Each issue of examples/testbed ends as its matrix says, with a real model behind the proxy.
      - Every difference between GitHub and the simulator is corrected in the simulator, with a test.

  - id: live-model-bench
    title: Publish bench results for a real model
    phase: 1
    priority: high
    depends_on: [first-live-run]
    proof_gate: live-bench-report
    acceptance:
      - The docs-only, feature, test-fix and refactor workloads are each run five times.
      - The docs give the share finished without a person and the cost of a merge, with the model and the method.

  - id: first-release
    title: Publish the first release
    phase: 1
    priority: medium
    depends_on: [first-live-run]
    proof_gate: published-package-installs
    acceptance:
      - The published package initialises and simulates a repository on a machine with only Node and git.
      - This repository's AUTONOMY_RELEASE_URL names it, and the weekly check reports that it is up to date.

  - id: init-nested-projects
    title: Find the tests of projects in subfolders
    phase: 2
    priority: medium
    proof_gate: init-monorepo
    acceptance:
      - In a repository with web/package.json and api/pyproject.toml, init writes commands for both.
      - A workspace that the root's test command already covers is not tested twice.

  - id: upgrade-merges-skills
    title: Merge a release's changes into edited skills
    phase: 2
    priority: low
    proof_gate: upgrade-three-way
    acceptance:
      - When the maintainer and the release changed different lines of a skill, upgrade keeps both.
      - When they changed the same lines, the maintainer's file stays and the notes say so.

  - id: merge-queue
    title: Merge through GitHub's merge queue
    phase: 2
    priority: medium
    depends_on: [first-live-run]
    proof_gate: merge-queue-scenario
    acceptance:
      - On a branch with a merge queue, only a commit that passed the gate is queued.
      - A hold or a new commit takes the pull request out of the queue.

  - id: second-code-host
    title: Support GitLab as a code host
    phase: 3
    priority: low
    proposed: true
    proof_gate: gitlab-conformance
    acceptance:
      - The gates are used unchanged, and no job that runs a model holds a token that can write.
