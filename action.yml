name: brenner-lint
description: Check that every claim in a research repository cites evidence that says what is quoted.
branding:
  icon: check-square
  color: green

inputs:
  paths:
    description: Files or folders to check, parted by spaces and quoted as in a shell.
    default: "."
  args:
    description: More options for `brenner-lint check`, such as --strict or --changed.
    default: ""
  base:
    description: The commit that the history rules compare with. By default it follows from the event.
    default: ""
  trusted-settings:
    description: Read the configuration and baseline from the base, so that a change cannot switch off its own check.
    default: "false"
  fetch:
    description: Run `sources fetch --check` first, which checks the lock and downloads the open copies. They are cached.
    default: "false"
  copies:
    description: The folder that `fetch` caches, which is `fetched` in the first folder of the `sources` setting.
    default: sources/fetched
  sarif-file:
    description: Where to write a SARIF report as well.
    default: ""

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.13"
        update-environment: false
    - name: Install brenner-lint
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        SCRIPTS: ${{ runner.os == 'Windows' && 'Scripts' || 'bin' }}
      run: |
        "$PYTHON" -m venv "$RUNNER_TEMP/brenner-lint"
        "$RUNNER_TEMP/brenner-lint/$SCRIPTS/pip" install --quiet "$GITHUB_ACTION_PATH"
    - if: inputs.fetch == 'true'
      uses: actions/cache@v4
      with:
        path: ${{ inputs.copies }}
        key: brenner-lint-copies-${{ hashFiles('**/sources.lock') }}
        restore-keys: brenner-lint-copies-
    - name: Fetch sources
      if: inputs.fetch == 'true'
      shell: bash
      env:
        SCRIPTS: ${{ runner.os == 'Windows' && 'Scripts' || 'bin' }}
      run: |
        "$RUNNER_TEMP/brenner-lint/$SCRIPTS/brenner-lint" sources fetch --check
    - name: Check
      shell: bash
      env:
        BRENNER_LINT_PATHS: ${{ inputs.paths }}
        BRENNER_LINT_ARGS: ${{ inputs.args }}
        BRENNER_LINT_BASE: ${{ inputs.base }}
        BRENNER_LINT_TRUSTED_SETTINGS: ${{ inputs.trusted-settings }}
        BRENNER_LINT_SARIF_FILE: ${{ inputs.sarif-file }}
        SCRIPTS: ${{ runner.os == 'Windows' && 'Scripts' || 'bin' }}
      run: |
        "$RUNNER_TEMP/brenner-lint/$SCRIPTS/brenner-lint" hook github
