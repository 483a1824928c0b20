package demand

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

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

// ChangedAt is when someone other than the operator last wrote to a profile, as far as its managedFields tell.
func ChangedAt(profile *v1alpha1.TrafficProfile) time.Time {
	changed := profile.CreationTimestamp.Time
	for _, entry := range profile.ManagedFields {
		if entry.Time != nil && entry.Manager != v1alpha1.FieldManager && entry.Time.After(changed) {
			changed = entry.Time.Time
		}
	}
	return changed
}

// byProfile weighs the nodes as the Service's TrafficProfile says.
type byProfile struct{ service types.NamespacedName }

func (p byProfile) dependencies() []Dependency {
	return []Dependency{{Kind: Profile, Service: p.service}, OnLabel(corev1.LabelTopologyZone)}
}

func (p byProfile) weigh(in input, e *Estimate) {
	switch profile, err := in.cluster.Profile(p.service); {
	case err != nil:
		e.cannotRead(err)
	case profile == nil:
		e.setUnknown()
		e.Unprofiled = true
	case profile.Unreadable.Spec != "" && !profile.Unreadable.LastGood:
		e.fallBack("TrafficProfile %s is invalid: %s", p.service.Name, profile.Unreadable.Spec)
	case OwnsProfile(profile):
		e.TakeMeasured(profile)
	default:
		e.takeForeign(profile)
	}
}

// TakeMeasured weighs the nodes by a profile of the operator's. One with no callers says that the samples do not tell.
// Nodes come and go, and the next profile leaves them out, so those that are gone get no note.
func (e *Estimate) TakeMeasured(profile *v1alpha1.TrafficProfile) {
	e.Measurement = &profile.Status
	e.take(profile.Spec.Callers)
	e.Evidence.Trial, e.Evidence.TrialIsShort, e.Evidence.Ranges = profile.Status.TrialZone, profile.Status.TrialIsShort, map[string]topology.Range{}
	for _, r := range profile.Status.Ranges {
		e.Evidence.Ranges[r.Zone] = topology.Range{Least: int64(r.MinWeight), Most: int64(r.MaxWeight)}
	}
}

func (e *Estimate) takeForeign(profile *v1alpha1.TrafficProfile) {
	e.Foreign = profile
	switch unknown := e.take(profile.Spec.Callers); {
	case !e.IsKnown() && len(unknown) > 0:
		e.fallBack("TrafficProfile %s gives weight only to what the cluster does not have (%s)", profile.Name, someOf(unknown))
	case !e.IsKnown():
		e.fallBack("TrafficProfile %s has no caller with a weight above zero", profile.Name)
	case len(unknown) > 0:
		e.Notes.Addf(v1alpha1.ReasonDemandFallback, "TrafficProfile %s names what the cluster does not have (%s), which adds no demand", profile.Name, someOf(unknown))
	}
}

// take returns the callers that the cluster lacks.
func (e *Estimate) take(callers []v1alpha1.Caller) (unknown []string) {
	weights, byZone, unknown := Weigh(e.Nodes, e.Senders, callers)
	if e.setUnknown(); weights.Total() > 0 {
		e.Weights, e.Basis, e.Description = weights, v1alpha1.BasisMeasured, "demand by TrafficProfile from"
		e.Evidence.Measured, e.Evidence.ByNode = true, !byZone
	}
	return unknown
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
	if silent := func(node topology.NodeID) bool { return senders[node] == 0 }; slices.ContainsFunc(nodes, silent) {
		if sending := slices.DeleteFunc(slices.Clone(nodes), silent); len(sending) > 0 {
			nodes = sending
		}
	}
	each := weight / int64(len(nodes))
	for _, node := range nodes {
		weights[node] += each
	}
	weights[nodes[0]] += weight % int64(len(nodes))
}

func someOf(names []string) string {
	if more := len(names) - maxUnknownNamed; more > 0 {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:maxUnknownNamed], ", "), more)
	}
	return strings.Join(names, ", ")
}
