```yaml
autonomy:
  level: audit-only
```
