#!/usr/bin/env bash
# Usage: test.sh all | unit | versions MINOR...
# Runs the tests, then names whatever this machine could not run. TOPOROUTE_NO_SKIP=1 makes that a failure.
set -euo pipefail
cd "$(dirname "$0")/.."

TOPOROUTE_SKIP_LOG=$(mktemp)
export TOPOROUTE_SKIP_LOG
failed=$(mktemp)
aside=$(mktemp)
trap 'rm -f "$TOPOROUTE_SKIP_LOG" "$failed" "$aside"' EXIT

usage() {
	echo "usage: $0 all | unit | versions MINOR..." >&2
	exit 2
}

# step TITLE ARGS... runs go test, and carries on after a failure. The linter has go vet's checks.
step() {
	local title=$1
	shift
	echo "== $title"
	go test -vet=off -timeout 20m "$@" || echo "  $title" >>"$failed"
}

# A package is a cluster suite if it imports the harness.
harness='toporoute.io/toporoute/test/(cluster|network|scenario|suite)[] ]'
packages=$(go list -f '{{if or .TestGoFiles .XTestGoFiles}}{{.ImportPath}} {{.Imports}} {{.TestImports}} {{.XTestImports}}{{end}}' ./...)
pure=$(grep -Ev "$harness" <<<"$packages" | cut -d' ' -f1)
suites=$(grep -E "$harness" <<<"$packages" | cut -d' ' -f1)
isolated=$(grep -rl --include='*.go' 'network\.Isolate(' test | sed 's|/[^/]*$||' | sort -u)
benchmarks=$(grep -rl --include='*_test.go' '^func Benchmark' . | sed 's|/[^/]*$||' | sort -u)

# The lists of packages are split into words on purpose. Go cannot tell when the binaries
# that a cluster suite runs have changed, so those results are never taken from its cache.
case ${1:-} in
unit)
	step "Tests with no cluster" $pure
	;;
all)
	step "Tests with no cluster" $pure
	# Suites mostly wait, so two run at once. Those that make network namespaces take turns.
	{
		step "Suites on a real control plane" -count=1 -p 1 $(grep -vF "$isolated" <<<"$suites")
		step "Benchmarks, once each at a small size" -p 1 -short -run '^$' -bench . -benchtime 1x $benchmarks
	} >"$aside" 2>&1 &
	step "Suites that send real traffic" -count=1 -p 1 $(grep -F "$isolated" <<<"$suites")
	wait
	cat "$aside"
	;;
versions)
	shift
	[ $# -gt 0 ] || usage
	for K8S_VERSION in "$@"; do
		export K8S_VERSION
		step "Admission on Kubernetes $K8S_VERSION" -count=1 ./test/integration -ginkgo.label-filter=admission -ginkgo.fail-on-empty
		step "Real traffic on Kubernetes $K8S_VERSION" -count=1 ./test/e2e
	done
	;;
*)
	usage
	;;
esac

if [ -s "$TOPOROUTE_SKIP_LOG" ]; then
	echo "== Not run on this machine"
	sed 's/^/  /' "$TOPOROUTE_SKIP_LOG"
fi
if [ -s "$failed" ]; then
	echo "== Failed"
	cat "$failed"
	exit 1
fi
