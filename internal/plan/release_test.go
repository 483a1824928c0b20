package plan_test

import (
	"crypto/sha256"
	"fmt"
	"testing"

	"toporoute.io/toporoute/internal/plan"
	"toporoute.io/toporoute/internal/topology"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/random"
)

// releasedDigest is of the hints that the released planner gives. A planner that gives others is allowed,
// but upgrading to it rewrites users' slices, so that must never come as a side effect of making it faster.
const releasedDigest = "4b07f63ced197ebd"

func TestHintsAreThoseOfTheReleasedPlanner(t *testing.T) {
	digest := sha256.New()
	for seed := range 300 {
		c := random.Draw(seed, []int{12, 80, 400}[seed%3], 1+seed%11)
		for _, endpoint := range append(hinted(c.Cluster, true, c.Keys...).Endpoints, drawSpillCase(seed).planned().Endpoints...) {
			fmt.Fprintln(digest, endpoint.Hints)
		}
	}
	for _, pods := range []int{25, 400, 2000} {
		nodes, all := largeCluster(2000, pods)
		index := topology.NewIndex(nodes)
		for _, keys := range [][]string{{build.Rack, build.Zone, build.Any}, {build.Host, build.Rack, build.Zone, build.Any}} {
			guard := &plan.Spillover{MaxOverloadPercent: 20, MinEndpoints: 1, UpTo: topology.Level(len(keys) - 1), Demand: index.Workers()}
			for _, spillover := range []*plan.Spillover{nil, guard} {
				rule := topology.NewRule(index, keys, topology.Collect(index, all)[0])
				fmt.Fprintln(digest, plan.Hints(rule, plan.Options{NodeHints: true, Spillover: spillover}))
			}
		}
	}
	if got := fmt.Sprintf("%x", digest.Sum(nil)[:8]); got != releasedDigest {
		t.Errorf("the digest of the hints is %s, and was %s", got, releasedDigest)
	}
}
