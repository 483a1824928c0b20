package policy

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"toporoute.io/toporoute/api/v1alpha1"
)

// Spillover is a policy's overload limit, with its defaults.
type Spillover struct {
	MaxOverloadPercent int
	MinEndpoints       int
	// UpTo is the last key that traffic may spill to. In a Decision it is one of the Decision's Keys.
	UpTo   string
	Demand Demand
}

// Demand says where traffic is taken to come from. The zero Demand is the same from every worker node.
type Demand struct {
	By v1alpha1.DemandSource
	// Nodes is nil if there is no nodeSelector.
	Nodes          labels.Selector
	ClientServices []string
	Clients        []*Client
}

// Client selects pods that call a Service.
type Client struct {
	Pods labels.Selector
	// Namespaces is nil for the Service's own.
	Namespaces labels.Selector
	// Weight is each pod's.
	Weight int64
}

// Consenting is a namespaced policy's selector of its callers' namespaces. Of others than its own, it matches only those that agree to be counted.
type Consenting struct {
	// Selector is as it was written, and so are the requirements and the text.
	labels.Selector
	own string
}

// Matches implements labels.Selector.
func (c Consenting) Matches(namespace labels.Labels) bool {
	return (namespace.Get(v1alpha1.LabelCountCallers) == "true" || namespace.Get(corev1.LabelMetadataName) == c.own) && c.Selector.Matches(namespace)
}

// Demand returns the demand that is in force.
func (d *Decision) Demand() Demand {
	if d.Spillover == nil {
		return Demand{}
	}
	return d.Spillover.Demand
}

// UpToIndex returns the position in Keys of the spillover's UpTo.
func (d *Decision) UpToIndex() int { return slices.Index(d.Keys, d.Spillover.UpTo) }

func (d *Decision) applySpillover(p *Policy) {
	switch {
	case d.Mode == v1alpha1.ModePerDomain:
		d.Notes.Addf(v1alpha1.ReasonSpilloverAdjusted, "spillover does not apply: in PerDomain mode a caller chooses a domain by name")
	case d.Keys.HostOnly():
		d.Notes.Addf(v1alpha1.ReasonSpilloverAdjusted, `spillover does not apply: a list without "*" has nowhere to spill`)
	case d.Mode == v1alpha1.ModeNative && d.TrafficDistribution != "":
		d.Notes.Addf(v1alpha1.ReasonSpilloverAdjusted, "spillover does not apply in Native mode, and %s has no guard against overload", d.TrafficDistribution)
	case d.Mode == v1alpha1.ModeNative:
		d.Notes.Addf(v1alpha1.ReasonSpilloverAdjusted,
			"spillover does not apply in Native mode, and trafficDistribution stays unset because it has no guard against overload")
	default:
		d.Spillover = new(*p.Spillover)
		d.Spillover.UpTo = d.findUpTo(p.Spillover.UpTo, p.Keys)
	}
}

// findUpTo places upTo in the list in force. A Service's own list may lack it: then spill stops at the last key
// that the policy allows too, or at the first, so that it never goes further than the policy meant.
func (d *Decision) findUpTo(upTo string, policyKeys Keys) string {
	if slices.Contains(d.Keys, upTo) {
		return upTo
	}
	allowed, last := policyKeys[:slices.Index(policyKeys, upTo)+1], d.Keys[0]
	for _, key := range d.Keys {
		if slices.Contains(allowed, key) {
			last = key
		}
	}
	d.Notes.Addf(v1alpha1.ReasonSpilloverAdjusted, "the Service's own list lacks upTo (%s), so spill stops at %s", upTo, last)
	return last
}
