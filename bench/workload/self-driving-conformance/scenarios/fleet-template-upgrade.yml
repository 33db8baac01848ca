id: fleet-template-upgrade
description: An installation from an older package gets one pull request with the changes and their migration notes.
repo:
  install: false
  files: { README.md: "# Demo\n", test.sh: "exit 0\n" }
steps:
  # The older release is this build with a lower version, another schedule and older skills.
  - shell:
      push: true
      run: |
        old=$(mktemp -d -p "$HOME")
        node "{{scenario_dir}}/../../../../scripts/pack-built.mjs" "$old" 0.0.1
        tar -xzf "$old/open-autonomy.tgz" -C "$old"
        profile="$old/package/profiles/self-driving"
        sed 's/11 6 /0 6 /' "$profile/ir.yml" > "$old/ir.yml" && mv "$old/ir.yml" "$profile/ir.yml"
        echo "An old rule." | tee -a "$profile/skills/pm/SKILL.md" "$profile/skills/reviewer/SKILL.md"
        node "$old/package/bin/open-autonomy.js" init
        echo "Our own rule." >> .codex/skills/pm/SKILL.md
  - cli: { args: [upgrade, --pr], output: { contains: Opened } }
  - cli: { args: [upgrade, --pr], output: { contains: already } }
    expect:
      pull_count: 1
      default_branch:
        files: { .open-autonomy/generated.json: { contains: '"version": "0.0.1"' } }
      pulls:
        1:
          state: open
          title: { matches: "^Upgrade open-autonomy from 0\\.0\\.1 to \\d" }
          body: { contains: [Migration notes, "gains `cron 11 6", "You edited `.codex/skills/pm/SKILL.md`"] }
          changed:
            - .codex/skills/reviewer/SKILL.md
            - .github/workflows/pm.yml
            - .open-autonomy/autonomy.yml
            - .open-autonomy/generated.json
  - merge: { item: 1 }
  - cli: { args: [upgrade, --pr], output: { contains: up to date } }
  - cli: { args: [compile, self-driving, gh-actions, ., --check] }
expect:
  pull_count: 1
  default_branch:
    files:
      .open-autonomy/generated.json: { absent: '"version": "0.0.1"' }
      .codex/skills/pm/SKILL.md: { contains: Our own rule. }
      .codex/skills/reviewer/SKILL.md: { absent: An old rule. }
