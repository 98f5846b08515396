#!/usr/bin/env bash
# Installs the last commit outside the checkout, by "go install" from a local git URL
# and from a release archive, and runs built-in scenarios with each.
set -euo pipefail
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
module=$(go list -m)

git clone --quiet --bare . "$work/rewire.git"
git -C "$work/rewire.git" update-ref refs/heads/main "$(git rev-parse HEAD)"
scripts/release.sh "$work/dist" "$(go env GOOS)/$(go env GOARCH)"
cd "$work"
tar -xzf dist/*.tar.gz
GOPRIVATE=$module GOBIN=$work/installed GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0="url.file://$work/rewire.git.insteadOf" GIT_CONFIG_VALUE_0="https://$module" \
  go install "$module/cmd/rewire@main"

for rewire in installed/rewire rewire-*/rewire; do
  "$rewire" version
  "$rewire" run compare office --quiet --out "$rewire-out"
done
cmp installed/rewire-out/compare/runs.csv rewire-*/rewire-out/compare/runs.csv
echo "PASS: both run, and agree"
