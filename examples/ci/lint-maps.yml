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
      - name: Install deadfall
        env:
          DEB_URL: ${{ vars.DEADFALL_DEB_URL }}
        run: |
          apt-get update && apt-get install -y curl git
          curl -fsSL "$DEB_URL" -o /tmp/deadfall.deb
          apt-get install -y /tmp/deadfall.deb
      - uses: actions/checkout@v4
        with:
          fetch-depth: 2
      - name: Say what each change did
        shell: bash
        run: |
          git config --global --add safe.directory "$PWD"
          git diff -z --name-only --diff-filter=M HEAD^ -- 'maps/*.json' 'maps/*.sheet' 'maps/*.tm[jx]' |
            while read -r -d '' map; do
              git show "HEAD^:$map" >"/tmp/before.${map##*.}"
              # The next step is the one that fails on an error.
              deadfall diff "/tmp/before.${map##*.}" "$map" --as "$map" --format markdown >>"$GITHUB_STEP_SUMMARY" || true
            done
      - name: Lint
        run: deadfall validate maps missions --format github
