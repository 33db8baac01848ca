#!/bin/sh
# Fails when a Markdown link points to a file that does not exist.
broken=$(
  find README.md docs -name '*.md' | while IFS= read -r page; do
    grep -o ']([^)#:]*[)#]' "$page" | sed 's/^](//; s/.$//' | while IFS= read -r target; do
      [ -e "$(dirname "$page")/$target" ] || echo "$page: broken link to $target"
    done
  done
)
[ -z "$broken" ] || { echo "$broken"; exit 1; }
