name: Gauntlet
description: Runs Gauntlet from its relocatable tarball, and caches the tool and the cases.

inputs:
  arguments:
    description: The command and its options, split at white space.
    default: ci
  tarball:
    description: The tarball, as a path in the repository or as an https address that you host.
    default: .gauntlet/gauntlet.tar.gz
  sha256:
    description: The tarball's SHA-256. Required with an address.
    default: ""

runs:
  using: composite
  steps:
    - name: Cache the downloaded tool
      if: inputs.sha256 != ''
      uses: actions/cache@v5
      with:
        path: ${{ runner.temp }}/gauntlet-download
        key: gauntlet-tool-${{ inputs.sha256 }}

    - name: Unpack the tool
      shell: bash
      env:
        TARBALL: ${{ inputs.tarball }}
        SHA256: ${{ inputs.sha256 }}
      run: |
        if [[ $TARBALL == https://* ]]; then
          : "${SHA256:?the sha256 input is required with an address}"
          download=$RUNNER_TEMP/gauntlet-download/$SHA256.tar.gz
          [[ -f $download ]] || curl -fsSL --retry 3 --create-dirs -o "$download" "$TARBALL"
          TARBALL=$download
        fi
        [[ -z $SHA256 ]] || sha256sum --check --quiet <<<"$SHA256  $TARBALL"
        mkdir -p "$RUNNER_TEMP/gauntlet"
        tar -xzf "$TARBALL" -C "$RUNNER_TEMP/gauntlet" --strip-components=1
        echo "$RUNNER_TEMP/gauntlet/bin" >>"$GITHUB_PATH"

    - name: Install what the problems need
      shell: bash
      run: test ! -f .gauntlet/install-packages || bash .gauntlet/install-packages

    # Entries are named by their content, so an older cache can save work but never change a result.
    - name: Restore the cases and compiled programs
      id: cases
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/gauntlet-cache
        key: gauntlet-cases-${{ runner.arch }}-${{ hashFiles('.gauntlet/**', 'assignment.yaml', 'problems/**') }}
        restore-keys: gauntlet-cases-${{ runner.arch }}-

    - name: Run Gauntlet
      shell: bash
      env:
        ARGUMENTS: ${{ inputs.arguments }}
        GAUNTLET_CACHE_DIR: ${{ runner.temp }}/gauntlet-cache
      run: |
        # Hosted runners cap the stack, and a crash under that cap would be a judge error.
        [[ $(ulimit -Hs) == unlimited ]] || sudo -n prlimit --pid $$ --stack=:unlimited || true
        read -r -d '' -a arguments <<<"$ARGUMENTS" || true
        gauntlet "${arguments[@]}"

    # Saved by hand because actions/cache saves nothing when a submission fails.
    - name: Save the cases and compiled programs
      if: ${{ !cancelled() && steps.cases.outcome == 'success' && steps.cases.outputs.cache-hit != 'true' }}
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/gauntlet-cache
        key: ${{ steps.cases.outputs.cache-primary-key }}
