# yamllint disable-file
# What the agents may do in this repository. This file is yours: an upgrade never rewrites it.
# Jobs read it from the default branch, so an edit holds from the next run.
# Only the gh-actions section shapes the workflows; after editing it, run `open-autonomy upgrade --apply`.
# Rehearse any change with `open-autonomy simulate`. To stop everything, comment `/agent pause repo` on any issue.

autonomy:
  # audit-only     comments
  # pm-comment     and labels
  # review-only    and reviews
  # develop-only   and pull requests; a maintainer approves each merge
  # auto-merge     and merges of low-risk changes that passed the checks and the review
  level: develop-only

  # The issues that agents may start on unasked.
  # trusted   opened or labelled `ready` by someone with write access, or filed by the planner
  # ready     labelled `ready` by someone with write access
  # anyone    all of them
  intake: trusted

  # Attempts on one issue, for all causes together, before a person is asked.
  max_develop_attempts: 3
  max_open_agent_prs: 5

  # A stricter level for some paths or labels. The strictest one that applies wins.
  # levels:
  #   paths: { "migrations/**": develop-only }
  #   labels: { security: review-only }

  # A change outside these paths is not published.
  # allowed_paths: ["src/**", "tests/**", "docs/**"]

ci:
  # What installs the dependencies, for the developer and for the checks. Example: [npm ci]
  setup: []

  # What every proposal must pass, run in order from the repository's root. Example: [npm test]
  commands: []

  # Or your own workflows, which need a workflow_dispatch trigger.
  # workflows: [test.yml]

# In cents. By default a run may spend 500 if it proposes changes, and otherwise 200.
# budget:
#   max_daily_usd_cents: 2000
#   agents:
#     pm: { max_usd_cents: 50 }

# model:
#   harness: claude-code      # or codex, builtin, command
#   agents:
#     reviewer: { harness: builtin }

# The hosts that models and checks may reach. `defaults` is the usual package registries.
# sandbox:
#   allow_hosts: [defaults]

# Changes that wait for a maintainer's approval at every level. Whatever steers tests, installs, CI, hooks, editors or
# agents already does, and the profile adds five topics: see .open-autonomy/autonomy.yml. These lists add to that.
# risk:
#   human_required_paths: ["infra/**"]
#   human_required_topics: [licensing]
#   exempt_paths: ["**/package-lock.json"]
#   exempt_topics: [billing]
#   max_changed_lines: 800
#   max_changed_files: 30

# merge:
#   mode: gate                # or native (GitHub's auto-merge), manual
#   method: squash            # or merge, rebase; by default one that the repository allows
#   sign_off: false
#   labels: [agent]
#   after_merge: [deploy.yml] # a bot's merge starts no workflow, so name the ones that must run

# human:
#   sla_minutes: 1440         # the wait before a reminder
#   surfaces: [slack]         # or discord, telegram, webhook

# Steps that install tools on the runner, for the developer and for ci.commands.
# gh-actions:
#   setup_steps:
#     - run: pipx install tox
