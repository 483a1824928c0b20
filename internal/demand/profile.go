package demand

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cespare/xxhash/v2"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/topology"
)

const (
	// fineTotal is about what a profile's weights are scaled to, so that a zone's can be shared among its nodes.
	// It is above the sum of the largest profile.
	fineTotal = 1 << 50
	// maxUnknownNamed bounds the names in a note.
	maxUnknownNamed = 3
)

// SpecHash is the value of v1alpha1.AnnotationMeasuredSpec. It is stored, so it must stay the same in every release.
// It covers the name, so a copy for another Service is its maker's, but not the namespace, so one restored elsewhere is still ours.
func SpecHash(profile *v1alpha1.TrafficProfile) string {
	hash, spec := xxhash.New(), &profile.Spec
	fmt.Fprintf(hash, "%s;", profile.Name)
	for _, caller := range spec.Callers {
		fmt.Fprintf(hash, "%s,%s,%d;", caller.Zone, caller.Node, caller.Weight)
	}
	fmt.Fprint(hash, ptr.Deref(spec.BytesPerSecond, -1))
	return strconv.FormatUint(hash.Sum64(), 16)
}

// OwnsProfile reports whether a profile's spec is as the operator wrote it. To edit or apply over it is to take it over.
func OwnsProfile(profile *v1alpha1.TrafficProfile) bool {
	return profile.Unreadable.Spec == "" && profile.Annotations[v1alpha1.AnnotationMeasuredSpec] == SpecHash(profile)
}

// byProfile weighs the nodes as the Service's TrafficProfile says.
type byProfile struct{ service types.NamespacedName }

func (p byProfile) dependencies() []Dependency {
	return []Dependency{OnProfile(p.service), OnLabel(corev1.LabelTopologyZone)}
}

func (p byProfile) weigh(in input, e *Estimate) {
	e.ByZone = true // A guess too must leave each zone one route, for the load on pods to tell what the zones send.
	profile, err := in.cluster.Profile(p.service)
	switch {
	case err != nil:
		e.cannotRead(err)
		return
	case profile == nil:
		e.Unprofiled = true
		e.fallBack("there is no TrafficProfile %s", p.service.Name)
		return
	case profile.Unreadable.Spec != "" && !profile.Unreadable.LastGood:
		e.fallBack("TrafficProfile %s is invalid: %s", p.service.Name, profile.Unreadable.Spec)
		return
	case OwnsProfile(profile):
		e.Measurement = &profile.Status
	}
	weights, byZone, unknown := Weigh(in.nodes, e.Senders, profile.Spec.Callers)
	switch total := weights.Total(); {
	case total == 0 && len(unknown) > 0:
		e.fallBack("TrafficProfile %s gives weight only to what the cluster does not have (%s)", p.service.Name, someOf(unknown))
	case total == 0 && e.Measurement != nil:
		e.fallBack("the measured load does not tell where the calls come from")
	case total == 0:
		e.fallBack("TrafficProfile %s has no caller with a weight above zero", p.service.Name)
	default:
		e.Weights, e.ByZone, e.Basis, e.Description = weights, byZone, v1alpha1.BasisMeasured, "demand by TrafficProfile from"
		if len(unknown) > 0 && e.Measurement == nil { // Nodes come and go, and our next profile leaves them out.
			e.Notes.Addf(v1alpha1.ReasonDemandFallback,
				"TrafficProfile %s names what the cluster does not have (%s), which adds no demand", p.service.Name, someOf(unknown))
		}
	}
}

// Weigh turns a profile's callers into a demand. A zone's weight is shared among its senders, or all its nodes if it has none.
// It also reports whether any zone has a weight, and words the callers with one that the cluster lacks.
func Weigh(nodes *topology.Index, senders topology.Demand, callers []v1alpha1.Caller) (weights topology.Demand, byZone bool, unknown []string) {
	total := int64(1)
	for _, caller := range callers {
		total += bounded(caller.Weight)
	}
	weights = make(topology.Demand, nodes.Len())
	zones := make([]int64, nodes.Zones().Len())
	for _, caller := range callers {
		weight := bounded(caller.Weight) * max(1, fineTotal/total)
		switch node, zone := nodes.Find(caller.Node), nodes.Zones().Find(caller.Zone); {
		case weight == 0:
		case node != topology.NoNode:
			weights[node] += weight
		case zone != topology.NoDomain:
			zones[zone], byZone = zones[zone]+weight, true
		case caller.Node != "":
			unknown = append(unknown, fmt.Sprintf("node %q", caller.Node))
		default:
			unknown = append(unknown, fmt.Sprintf("zone %q", caller.Zone))
		}
	}
	for zone, weight := range zones {
		if weight > 0 {
			share(weights, weight, nodes.Zones().Nodes(topology.Domain(zone)), senders)
		}
	}
	return weights, byZone, unknown
}

func bounded(weight int64) int64 { return min(max(weight, 0), v1alpha1.MaxCallerWeight) }

// share adds exactly weight in all, so that a zone that just fits the limit is seen to.
func share(weights topology.Demand, weight int64, nodes []topology.NodeID, senders topology.Demand) {
	if sending := slices.DeleteFunc(slices.Clone(nodes), func(node topology.NodeID) bool { return senders[node] == 0 }); len(sending) > 0 {
		nodes = sending
	}
	for _, node := range nodes {
		weights[node] += weight / int64(len(nodes))
	}
	weights[nodes[0]] += weight % int64(len(nodes))
}

func someOf(names []string) string {
	if more := len(names) - maxUnknownNamed; more > 0 {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:maxUnknownNamed], ", "), more)
	}
	return strings.Join(names, ", ")
}
