package view

// Only the operator reads load. Why it has no profile for a Service is in the status of policies alone, and there only in words.

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/assess"
	"toporoute.io/toporoute/internal/demand"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/routing"
	"toporoute.io/toporoute/internal/topology"
)

// safeRoutesCause finds the note on safe routes among a Service's. Remedies follow it only for a source of load that fails.
var safeRoutesCause = regexp.MustCompile(`^(?:.*\. )?(.*?), ` + regexp.QuoteMeta(demand.SoRoutesAreSafe) + `(:?)`)

// indexStatus takes in what the operator last said under a policy, at any generation.
func (c *Cluster) indexStatus(object policy.Object) {
	listed := object.GetStatus().Services
	for i, s := range listed {
		if s.Mode != "" {
			c.listed[types.NamespacedName{Namespace: cmp.Or(s.Namespace, object.GetNamespace()), Name: s.Name}] = &listed[i]
		}
		if why := whyUnprofiled(&s); why != nil && strings.HasPrefix(why.Message, assess.NoAnswerFrom) {
			c.noSource = why
		}
		c.placementSeen = c.placementSeen || len(s.PodsByZone) > 0
		c.placementMissed = c.placementMissed || strings.Contains(s.Message, routing.ErrNoPlacement.Error())
	}
}

// whyUnprofiled is nil unless a status says that load is not measured. s may be nil.
func whyUnprofiled(s *v1alpha1.ServiceStatus) *policy.Note {
	if s == nil {
		return nil
	}
	otherCauses := []v1alpha1.Reason{v1alpha1.ReasonAwaitingSamples, v1alpha1.ReasonDemandFallback, v1alpha1.ReasonLoadUnexplained}
	switch match := safeRoutesCause.FindStringSubmatch(s.Message); {
	case match == nil:
	case match[2] != "":
		return &policy.Note{Reason: v1alpha1.ReasonDemandFallback, Message: match[1]}
	case !slices.Contains(otherCauses, s.Reason):
		return &policy.Note{Reason: v1alpha1.ReasonSafeRoutes, Message: match[1]}
	}
	return nil
}

// mayBeProfiled reports whether the operator can have written a profile that a Service's routes follow.
func (c *Cluster) mayBeProfiled(source *corev1.Service, governing policy.Object) bool {
	if source.UID == "" || !policy.Recorded(source).Governed() {
		return false
	}
	s := c.listed[routing.KeyOf(source)]
	if s == nil { // A full list may be an earlier release's, which has no count.
		status := governing.GetStatus()
		return governing.GetNamespace() != "" || !IsEffective(governing) || status.MeasuredServices > 0 || len(status.Services) == v1alpha1.MaxListedServices
	}
	return s.DemandBasis == v1alpha1.BasisMeasured ||
		s.DemandBasis == v1alpha1.BasisUnknown && s.Reason != "" && s.Reason != v1alpha1.ReasonAwaitingSamples && whyUnprofiled(s) == nil
}

// whyNoProfile returns the cause that the operator would give. With none, the first samples are awaited.
func (c *Cluster) whyNoProfile(p *routing.Desired) *policy.Note {
	source, governing := p.Source.Stored, c.Object(p.Decision.Policy())
	listed := c.listed[routing.KeyOf(source)]
	// A status lists only the worst Services, but none is awaited while it is Effective.
	if listed == nil && policy.WithRecords(source, p.Decision) == source && IsEffective(governing) {
		return &policy.Note{Reason: v1alpha1.ReasonSafeRoutes, Message: "the operator has found no load to go by"}
	}
	return cmp.Or(whyUnprofiled(listed), c.noSource)
}

// IsEffective reports whether a policy is stored as it is, and its status says so.
func IsEffective(object policy.Object) bool {
	return object.GetGeneration() > 0 && meta.IsStatusConditionTrue(object.GetStatus().Conditions, v1alpha1.ConditionEffective)
}

// OnceMeasured returns a cluster in which every Service is measured to have these shares of its calls from each zone.
// They are rounded as the operator's are, which decides a plan that is exactly at its limit.
func OnceMeasured(cluster routing.Cluster, shares []float64) routing.Cluster {
	profile := &v1alpha1.TrafficProfile{}
	for zone, share := range shares {
		profile.Spec.Callers = append(profile.Spec.Callers, v1alpha1.Caller{
			Zone: cluster.Nodes().Zones().Name(topology.Domain(zone)), Weight: int64(share*topology.WholeDemand + 0.5),
		})
	}
	return routing.Trying(cluster, nil, profile)
}

// CalledFrom is a measured Service's demand once all its calls come from one zone. Those with no nodeSelector share it.
func (c *Cluster) CalledFrom(zone topology.Domain, spec policy.Demand) demand.Estimate {
	if spec.Nodes == nil {
		return c.loneZones[zone]()
	}
	return c.calledFrom(zone, spec.Nodes)
}

func (c *Cluster) calledFrom(zone topology.Domain, senders labels.Selector) demand.Estimate {
	shares := make([]float64, c.Nodes().Zones().Len())
	shares[zone] = 1
	return demand.Of(OnceMeasured(c, shares), types.NamespacedName{}, policy.Demand{By: v1alpha1.DemandByMeasured, Nodes: senders})
}
