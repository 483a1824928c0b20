package spillover_test

import (
	"crypto/sha256"
	"fmt"
	"testing"

	"toporoute.io/toporoute/internal/plan"
	"toporoute.io/toporoute/internal/plan/spillover"
	"toporoute.io/toporoute/internal/topology"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/random"
	"toporoute.io/toporoute/test/survey"
)

// releasedDigest is of the hints that the released planner gives. A planner that gives others is allowed,
// but upgrading to it rewrites users' slices, so that must never come as a side effect of making it faster.
const releasedDigest = "4b07f63ced197ebd"

func TestHintsAreThoseOfTheReleasedPlanner(t *testing.T) {
	digest := sha256.New()
	for seed := range 300 {
		c := random.Draw(seed, []int{12, 80, 400}[seed%3], 1+seed%11)
		plain := spillCase{Cluster: &survey.Cluster{Keys: c.Keys, Nodes: c.Nodes, Endpoints: c.Endpoints}, nodeHints: true}
		for _, endpoint := range append(plain.unspilled().Endpoints, drawSpillCase(seed).planned().Endpoints...) {
			fmt.Fprintln(digest, endpoint.Hints)
		}
	}
	for _, pods := range []int{25, 400, 2000} {
		c := survey.Racked(2000, pods)
		nodes, all := c.Nodes, random.Slices(c.Endpoints, 100)
		index := topology.NewIndex(nodes)
		for _, keys := range [][]string{{build.Rack, build.Zone, build.Any}, {build.Host, build.Rack, build.Zone, build.Any}} {
			guard := &spillover.Limit{MaxOverloadPercent: 20, MinEndpoints: 1, UpTo: topology.Level(len(keys) - 1), Demand: index.Workers()}
			for _, limit := range []*spillover.Limit{nil, guard} {
				rule := topology.NewRule(index, keys, topology.Collect(index, all)[0])
				fmt.Fprintln(digest, spillover.Hints(rule, plan.Options{NodeHints: true}, limit))
			}
		}
	}
	if got := fmt.Sprintf("%x", digest.Sum(nil)[:8]); got != releasedDigest {
		t.Errorf("the digest of the hints is %s, and was %s", got, releasedDigest)
	}
}
