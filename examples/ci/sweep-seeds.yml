# Copy to .github/workflows/. Set the repository variable DEADFALL_DEB_URL to where you keep deadfall's package.
name: Sweep seeds

on: workflow_dispatch

permissions:
  contents: read

env:
  DEB_URL: ${{ vars.DEADFALL_DEB_URL }}

jobs:
  shard:
    runs-on: ubuntu-latest
    container: debian:bookworm
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - name: Install deadfall
        run: |
          apt-get update && apt-get install -y curl
          curl -fsSL "$DEB_URL" -o /tmp/deadfall.deb
          apt-get install -y /tmp/deadfall.deb
      - run: deadfall sweep battlefield --seeds 1..20000 --shard ${{ matrix.shard }}/4 -o shard-${{ matrix.shard }}.json
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: shard-${{ matrix.shard }}.json

  merge:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    container: debian:bookworm
    steps:
      - name: Install deadfall
        run: |
          apt-get update && apt-get install -y curl
          curl -fsSL "$DEB_URL" -o /tmp/deadfall.deb
          apt-get install -y /tmp/deadfall.deb
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: deadfall merge shard-*.json -o report.html -o summary.md
      - if: ${{ !cancelled() }}
        run: cat summary.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: report
          path: report.html
