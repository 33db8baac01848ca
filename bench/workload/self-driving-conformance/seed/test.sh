grep -q "^# Demo" README.md
