#!/usr/bin/env bash
# Builds an archive for each platform, and their checksums:
#
#   scripts/release.sh [DIR [OS/ARCH...]]
#
# DIR is dist by default. The version is the tag, or the commit, that Go stamps into the program.
set -euo pipefail
dist=$(mkdir -p "${1:-dist}" && cd "${1:-dist}" && pwd)
shift || true
(($#)) || set -- {linux,darwin,windows}/{amd64,arm64}
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
version=$(git describe --tags --always --dirty)

for platform; do
  name=rewire-$version-${platform/\//-}
  mkdir "$work/$name"
  CGO_ENABLED=0 GOOS=${platform%/*} GOARCH=${platform#*/} go build -buildvcs=true -trimpath -ldflags=-s -o "$work/$name/" ./cmd/rewire
  git archive HEAD README.md LICENSE CHANGELOG.md CONTRIBUTING.md docs results scripts/cluster | tar -x -C "$work/$name"
  if [[ $platform == windows/* ]]; then
    (cd "$work" && zip -qr - "$name") >"$dist/$name.zip"
  else
    tar -czf "$dist/$name.tar.gz" -C "$work" "$name"
  fi
done
cd "$dist"
sha256sum "rewire-$version"-* | tee SHA256SUMS
