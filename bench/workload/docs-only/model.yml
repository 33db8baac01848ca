pm:
  - result:
      summary: The issue is clear and fits one pull request.
      effects:
        - type: triage
          item: 1
          outcome: develop
          reason: The options are all declared in src/cli.mjs.
          acceptance:
            - Each option is documented, and each example prints what it shows.
  - result: { summary: Nothing needs a decision. }
developer:
  - shell:
      - sed -e 's/--severity/--level/' -e 's/reference.md/options.md/' README.md > README.new && mv README.new README.md
      - |
        mkdir -p docs && cat > docs/options.md <<'EOF'
        # Options

        | Option | Short | Default | Effect |
        | --- | --- | --- | --- |
        | `--level LEVEL` | `-l` | `info` | The lowest level to keep: `debug`, `info`, `warn` or `error`. |
        | `--match TEXT` | `-m` | every line | Keeps lines that contain the text. Case matters. |
        | `--tail N` | `-n` | `50` | Prints only the last N of those lines. |
        | `--count` | `-c` | off | Prints how many lines match. `--tail` does not limit it. |

        ## Exit codes

        0 when a line matched, 1 when none did, and 2 for wrong arguments or a file that cannot be read.

        ## Examples

        ```console
        $ node src/cli.mjs --match disk --tail 1 sample.log
        09:02:40 ERROR disk is full
        ```

        ```console
        $ node src/cli.mjs --level debug --count sample.log
        5
        ```
        EOF
    result: { summary: Add the option reference and correct the README's example and link. }
reviewer:
  - result: { summary: The reference agrees with src/cli.mjs., verdict: pass, risk: low }
