# Copy to .github/workflows/. Set the repository variable DEADFALL_DEB_URL to where you keep deadfall's package.
name: Lint maps

on:
  pull_request:
    paths: ["maps/**", "missions/**", ".deadfall.json"]

permissions:
  contents: read

jobs:
  lint:
    runs-on: ubuntu-latest
    container: debian:bookworm
    steps:
      - uses: actions/checkout@v4
      - name: Install deadfall
        env:
          DEB_URL: ${{ vars.DEADFALL_DEB_URL }}
        run: |
          apt-get update && apt-get install -y curl
          curl -fsSL "$DEB_URL" -o /tmp/deadfall.deb
          apt-get install -y /tmp/deadfall.deb
      - name: Lint
        run: deadfall validate maps missions --format github
