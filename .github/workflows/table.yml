name: table

on:
  schedule:
    - cron: "23 5 * * 2"
  workflow_dispatch:

permissions: {}

concurrency:
  group: ${{ github.workflow }}

jobs:
  doctor:
    name: doctor
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - name: Ask the real services
        shell: bash
        run: |
          make .venv/installed
          .venv/bin/imagegen doctor | sed 's/^/    /' | tee -a "$GITHUB_STEP_SUMMARY"

  refresh:
    name: refresh
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    permissions:
      contents: write # pushes the branch with the new facts
      pull-requests: write # proposes it
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - name: Learn what the vendors have published
        run: |
          make .venv/installed
          # Exit 3: a server did not answer. What was read is still worth proposing.
          .venv/bin/imagegen table update --out imagegen/table/data/updates.yaml > "$RUNNER_TEMP/changes" || [ $? = 3 ]
          test -s "$RUNNER_TEMP/changes"
      - name: Write again what is generated from the table
        run: |
          make compatibility
          .venv/bin/imagegen render
      - name: Propose it
        env:
          GH_TOKEN: ${{ github.token }}
          BRANCH: imagegen/table
        run: |
          git add imagegen/table/data docs/compatibility.md images
          if git diff --cached --quiet; then exit 0; fi
          git -c user.name='github-actions[bot]' -c user.email='github-actions[bot]@users.noreply.github.com' \
            commit --message 'Refresh the compatibility table'
          git -c credential.helper= -c credential.helper='!gh auth git-credential' \
            push --force origin "HEAD:refs/heads/$BRANCH"
          head -c 60000 "$RUNNER_TEMP/changes" > "$RUNNER_TEMP/body"
          if [ "$(gh pr list --head "$BRANCH" --json number --jq length)" = 0 ]; then
            gh pr create --head "$BRANCH" --title 'Refresh the compatibility table' --body-file "$RUNNER_TEMP/body"
          else
            gh pr edit "$BRANCH" --body-file "$RUNNER_TEMP/body"
          fi
