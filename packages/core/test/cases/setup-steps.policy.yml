gh-actions:
  setup_steps:
    - uses: actions/setup-python@v5
    - name: nothing to do
    - run: npm ci
      env: { NPM_TOKEN: "${{ secrets.NPM_TOKEN }}" }
    - run: echo ${{ github.event.issue.title }}
