#!/bin/sh
status=0
for page in docs/*.md; do
  head -n 1 "$page" | grep -q '^# ' || { echo "$page: the first line must be a title"; status=1; }
done
exit $status
