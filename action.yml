name: imagegen check
description: Learn which of a repository's image builds will fail, before any of them is built.

inputs:
  args:
    description: Arguments for `imagegen check`, such as `-f Dockerfile --matrix matrix.yaml`. With none, it finds the builds itself. Quotes group words, and nothing is expanded.
    default: ""
  fail-on-unknown:
    description: Fail also when a verdict is unknown. Otherwise that is only annotated.
    default: "false"

runs:
  using: composite
  steps:
    - uses: astral-sh/setup-uv@20cfd1bf945f4377ade1205e4dbc17946fc9a30d # v10.0.1
      with:
        enable-cache: false
        ignore-empty-workdir: true
    - name: Check
      shell: bash
      env:
        ARGS: ${{ inputs.args }}
        FAIL_ON_UNKNOWN: ${{ inputs.fail-on-unknown }}
      # It installs this action's own copy: the name imagegen on PyPI belongs to someone else.
      run: |
        words=$(xargs printf '%s\n' <<<"$ARGS")
        arguments=(--format github)
        while IFS= read -r word; do
          [ -z "$word" ] || arguments+=("$word")
        done <<<"$words"
        status=0
        uvx --python 3.12 --from "$GITHUB_ACTION_PATH" imagegen check "${arguments[@]}" || status=$?
        if [ "$status" = 3 ] && [ "$FAIL_ON_UNKNOWN" != true ]; then
          status=0
        fi
        exit "$status"
