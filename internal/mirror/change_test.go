package mirror_test

import (
	"testing"

	. "github.com/onsi/gomega"
	discoveryv1 "k8s.io/api/discovery/v1"

	"toporoute.io/toporoute/internal/mirror"
	"toporoute.io/toporoute/test/build"
)

func TestEndpointsAreWrittenBeforeHints(t *testing.T) {
	slice := func(ready bool, zone string) *discoveryv1.EndpointSlice {
		return build.Slice("shop", "cart-topology-ipv4-0", "cart-topology").Endpoints(build.Endpoint("10.0.0.1").Ready(ready).ForZones(zone)).Obj()
	}
	stored, otherPort := slice(true, "a"), slice(true, "a")
	otherPort.Ports[0].Port = new(int32(1))
	unlabelled := slice(true, "a")
	unlabelled.Labels = nil
	relabel := mirror.SliceChange{Stored: unlabelled, Wanted: stored}
	rehint, unready := mirror.SliceChange{Stored: stored, Wanted: slice(true, "b")}, mirror.SliceChange{Stored: stored, Wanted: slice(false, "a")}
	keep, newPort := mirror.SliceChange{Stored: stored, Wanted: stored}, mirror.SliceChange{Stored: stored, Wanted: otherPort}
	create, remove := mirror.SliceChange{Wanted: stored}, mirror.SliceChange{Stored: stored}
	NewWithT(t).Expect(mirror.Writes([]mirror.SliceChange{rehint, keep, remove, unready, newPort, relabel, create})).
		To(Equal([]mirror.SliceChange{create, unready, newPort, relabel, remove, rehint}))
}
