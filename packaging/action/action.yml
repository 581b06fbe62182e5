name: archdoc
description: Fails when the code breaks an architecture rule or the architecture docs are out of date.
inputs:
  directory:
    description: The folder with archdoc.yaml.
    default: .
  only:
    description: The sections to check, separated by commas.
    default: rules,pages,adr,prose
runs:
  using: composite
  steps:
    - id: source
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH/../.."
        echo "hash=$(find Cargo.* src templates -type f | LC_ALL=C sort | xargs cat | git hash-object --stdin)" >> "$GITHUB_OUTPUT"
    - id: cache
      uses: actions/cache@v4
      with:
        path: ${{ runner.temp }}/archdoc
        key: archdoc-${{ runner.os }}-${{ runner.arch }}-${{ steps.source.outputs.hash }}
    - if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      # Built from its own folder, so that no Cargo setting of the repository under test applies.
      run: |
        cd "$GITHUB_ACTION_PATH/../.."
        cargo install --locked --no-default-features --path . --root "$RUNNER_TEMP/archdoc"
    - shell: bash
      env:
        DIRECTORY: ${{ inputs.directory }}
        ONLY: ${{ inputs.only }}
      run: |
        "$RUNNER_TEMP/archdoc/bin/archdoc" -C "$DIRECTORY" check --only "$ONLY" --format github
