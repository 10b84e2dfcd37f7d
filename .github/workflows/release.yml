name: Release

on: workflow_dispatch

concurrency: release

permissions:
  contents: read

jobs:
  check:
    if: github.ref == 'refs/heads/main'
    uses: ./.github/workflows/ci.yml

  publish:
    needs: check
    runs-on: ubuntu-latest
    timeout-minutes: 20
    environment: npm
    permissions:
      contents: write # To push the tags.
      id-token: write # To sign the provenance.
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: "24"
          package-manager-cache: false
      - run: tooling/pnpm install --frozen-lockfile

      - name: Refuse changes that have no version yet
        run: |
          if compgen -G '.changeset/*.md'; then
            echo "Run tooling/pnpm release:version and commit the result first." >&2
            exit 1
          fi

      # The registry accepts provenance only for a package that names the repository which built it.
      - name: Name this repository in each package
        run: |
          for folder in packages/* apps/*; do
            npm pkg set --workspace "$folder" repository.type=git "repository.directory=$folder" \
              "repository.url=git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"
          done

      - name: Publish
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
          PNPM_CONFIG_PROVENANCE: "true"
        run: |
          if [ -n "$NPM_TOKEN" ]; then
            registry=$(npm config get registry)
            echo "${registry#https:}:_authToken=\${NPM_TOKEN}" >> ~/.npmrc
          fi
          git config user.name "$GITHUB_ACTOR"
          git config user.email "$GITHUB_ACTOR_ID+$GITHUB_ACTOR@users.noreply.github.com"
          tooling/pnpm release:publish

      - name: Push the tags of what was published
        if: ${{ !cancelled() }}
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh auth setup-git
          git push origin --tags
