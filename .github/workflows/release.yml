# Opens a pull request that versions the pending changesets. Once that is merged, it publishes to npm.
# It does nothing until the repository has the variable RELEASE set to true and the secret NPM_TOKEN.
name: Release
on:
  push:
    branches: [main]
concurrency: release
permissions:
  contents: write
  pull-requests: write
jobs:
  release:
    if: vars.RELEASE == 'true'
    runs-on: ubuntu-latest
    timeout-minutes: 60
    env:
      DO_NOT_TRACK: "1"
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: bash .ci/run
      - uses: changesets/action@v1
        with:
          version: npx -y pnpm@12.30.1 changeset version
          publish: npx -y pnpm@12.30.1 changeset publish
        env:
          GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
