name: Clarify gate
description: Fails unless all that an agent would act on is as a listed person sent it, and writes a summary of who decided what

inputs:
  branch:
    description: The protected branch, whose .clarify/people says whose Sends count
    default: ${{ github.event.repository.default_branch }}
  folder:
    description: The folder to check, with all its projects
    default: .

runs:
  using: composite
  steps:
    # Built in this action's own folder, so that no setting in the branch under test has a say.
    - name: Build clarify
      shell: bash
      working-directory: ${{ github.action_path }}
      run: |
        rustup toolchain install 1.95 --profile minimal --no-self-update
        cargo +1.95 install --locked --path src-tauri/crates/cli --root "$RUNNER_TEMP/clarify"
    - name: Check
      shell: bash
      env:
        BRANCH: ${{ inputs.branch }}
        FOLDER: ${{ inputs.folder }}
      run: PATH="$RUNNER_TEMP/clarify/bin:$PATH" sh "$GITHUB_ACTION_PATH/scripts/gate.sh" "$BRANCH" "$FOLDER"
