#!/usr/bin/env bash
# Usage: get-promtool.sh FILE
# Takes the one on the PATH, or else unpacks it from Debian's or Ubuntu's package. Installing that would start a server.
set -euo pipefail

file=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

if ! found=$(command -v promtool); then
	if ! command -v apt-get >/dev/null; then
		echo "promtool is not on the PATH: install Prometheus, or name the program with PROMTOOL=" >&2
		exit 1
	fi
	# Newer releases give it a package of its own.
	(cd "$work" && { apt-get download -qq promtool 2>/dev/null || apt-get download -qq prometheus; } && dpkg-deb -x ./*.deb .)
	found=$work/usr/bin/promtool
fi
mkdir -p "$(dirname "$file")"
cp "$found" "$file"
