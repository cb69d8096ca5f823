# .github/workflows/gpuquiz.yml: judges each push. Findings appear beside their lines and in the
# run's summary.
name: gpuquiz

on: [push, pull_request, workflow_dispatch]

permissions:
  contents: read

concurrency:
  group: gpuquiz-${{ github.ref }}
  cancel-in-progress: true

jobs:
  gpuquiz:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Install gpuquiz
        run: bash .course/install
      - name: Judge
        run: bash .course/judge
