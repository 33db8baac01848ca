# A repository that triages, develops, reviews and merges its own safe changes, and plans from its roadmap.
schema: autonomy.ir.v1
targets: [gh-actions, local]

agents:
  pm:
    behavior: pm
    capabilities: [tasks:converse, tasks:author, agent:launch, agent:list, agent:cancel]
    timeout: 15
    triggers:
      # An issue that is opened or answered starts it at once. The schedule is a safety net.
      - cron: "11 6 * * 1"
      - { event: issue_comment, config: { types: [created] } }

  developer:
    behavior: developer
    capabilities: [code:propose, tasks:converse]
    review: reviewer
    timeout: 60
    triggers:
      - { dispatch: true }
      - { event: issue_comment, config: { types: [created] } }

  reviewer:
    behavior: reviewer
    capabilities: [code:review, tasks:converse]
    resources: [.open-autonomy/review-rubric.yml]
    timeout: 20
    triggers:
      - { dispatch: true }
      - { event: issue_comment, config: { types: [created] } }

  planner:
    behavior: planner
    capabilities: [tasks:converse, tasks:author]
    resources: [.open-autonomy/roadmap.yml]
    timeout: 15
    triggers:
      - cron: "26 5 * * 1,3,5"
      - { event: issue_comment, config: { types: [created] } }

  strategist:
    behavior: strategist
    capabilities: [code:propose@roadmap]
    review: strategy_reviewer
    resources: [.open-autonomy/roadmap.yml]
    watches: { paths: ["**"], issues: true }
    timeout: 30
    triggers:
      - cron: "52 3 * * 1"
      - { event: issue_comment, config: { types: [created] } }

  strategy_reviewer:
    behavior: strategy-reviewer
    capabilities: [code:review, tasks:converse]
    resources: [.open-autonomy/strategy-rubric.yml]
    timeout: 15
    triggers:
      - { dispatch: true }
      - { event: issue_comment, config: { types: [created] } }

  # Learns from merged work. Skills are protected paths, so a maintainer approves each of its changes.
  mentor:
    behavior: mentor
    capabilities: [code:propose@.codex/skills]
    review: reviewer
    watches: { paths: ["**"] }
    timeout: 20
    triggers:
      - cron: "38 4 * * 5"
      - { dispatch: true }

  # Answers `/agent ask`.
  ask:
    behavior: ask
    capabilities: [tasks:converse]
    timeout: 10
    triggers:
      - { dispatch: true }

  # A person. Launching this actor puts a question to the maintainers.
  maintainer:
    kind: human
    capabilities: [tasks:converse, code:review]
    triggers:
      - { dispatch: true }

policy:
  maxConcurrent: 5
  box:
    risk:
      human_required_topics: [auth, secrets, billing, deployment, data migration]

documents:
  roles:
    constitution: .open-autonomy/constitution.md
