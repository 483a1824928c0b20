// Package view is a cluster as the plugin sees it. A user's rights and files may show less than the operator sees, or more,
// and then the plugin's plan is not the operator's.
package view

import (
	"cmp"
	"slices"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/demand"
	"toporoute.io/toporoute/internal/mirror"
	"toporoute.io/toporoute/internal/plugin/dataplane"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/routing"
	"toporoute.io/toporoute/internal/topology"
)

// HiddenError is why something was not read. It holds for the plugin, and need not hold for the operator.
type HiddenError string

func (e HiddenError) Error() string { return string(e) }

// invalid is for an object whose spec cannot be read. A running operator goes by the last one that could.
func invalid(kind, name string) HiddenError { return HiddenError(kind + " " + name + " is invalid") }

// ReasonDemandUnread means that the plugin could not read what a Service's demand rests on.
const ReasonDemandUnread v1alpha1.Reason = "DemandUnread"

// Cluster is a Snapshot that also knows what the operator reports.
type Cluster struct {
	*routing.Snapshot
	Input    Input
	policies map[types.NamespacedName]policy.Object
	// listed is each Service's entry in the status of the policy that last governed it, and noSource is set if one says that no source of load answers.
	listed   map[types.NamespacedName]*v1alpha1.ServiceStatus
	noSource *policy.Note
	proxies  func() proxies
	routes   func() *dataplane.Index
	// loneZones is CalledFrom, by zone.
	loneZones []func() demand.Estimate
	// hasPods names the namespaces that have one among the objects.
	hasPods sets.Set[string]
	// placementSeen and placementMissed mean that some status shows the placement component at work, or says that it is missing.
	placementSeen, placementMissed bool
	// madeUpPods means that some pods are only in a file, so the operator cannot have counted them.
	madeUpPods bool
	// DrainsUnread is why the operator may apply other drains than a plan does.
	DrainsUnread error
	// drainInvalid means that the operator may hold an earlier spec of some drain, and drainTried that it has not seen one from a file.
	drainInvalid, drainTried bool
	Faults                   []Fault
}

// New indexes an Input. A policy whose generation is zero is one that is not stored as it is.
func New(in Input) *Cluster {
	objects := in.Objects
	c := &Cluster{
		Snapshot: routing.NewSnapshot(objects), Input: in, policies: map[types.NamespacedName]policy.Object{},
		listed:       map[types.NamespacedName]*v1alpha1.ServiceStatus{},
		DrainsUnread: in.Gaps.Drains, Faults: Faults(objects),
		madeUpPods: slices.ContainsFunc(objects.Pods, func(pod *corev1.Pod) bool { return pod.UID == "" }),
	}
	c.proxies = sync.OnceValue(c.findProxies)
	c.routes = sync.OnceValue(func() *dataplane.Index { return dataplane.NewIndex(&c.Input.Evidence, in.Ingresses, in.Services) })
	for zone := range topology.Domain(c.Nodes().Zones().Len()) {
		c.loneZones = append(c.loneZones, sync.OnceValue(func() demand.Estimate { return c.calledFrom(zone, nil) }))
	}
	c.hasPods = sets.New[string]()
	for _, pod := range objects.Pods {
		c.hasPods.Insert(pod.Namespace)
	}
	for _, p := range objects.Policies {
		c.policies[types.NamespacedName{Namespace: p.Namespace, Name: p.Name}] = p
		c.indexStatus(p)
	}
	for _, p := range objects.ClusterPolicies {
		c.policies[types.NamespacedName{Name: p.Name}] = p
		c.indexStatus(p)
	}
	for _, drain := range objects.Drains {
		c.drainTried = c.drainTried || drain.Generation == 0 && drain.Status.ObservedGeneration <= 0
		if drain.Unreadable.Spec != "" {
			c.drainInvalid, c.DrainsUnread = true, invalid(v1alpha1.DrainKind, drain.Name)
		}
	}
	return c
}

// Sources lists the Services that are not mirrors, by namespace and name.
func (c *Cluster) Sources() []types.NamespacedName {
	return slices.DeleteFunc(c.Input.Sources(), func(key types.NamespacedName) bool { return c.Service(key) == nil })
}

// Object returns what a policy of this Cluster was compiled from.
func (c *Cluster) Object(p *policy.Policy) policy.Object { return c.policies[p.Key()] }

// Plan is what the plugin can tell of the operator's plan for one Service.
type Plan struct {
	// Desired is derived from routing's, which stays as it was made.
	*routing.Desired
	// Unread is why the demand is unknown here, though the operator may know it.
	Unread HiddenError
	// Reported is the Service's entry in its policy's status, if it has one for this generation.
	Reported *v1alpha1.ServiceStatus
	// Unjudged means that the operator may plan from another demand, policy or drain, so the stored hints stand in for its plan.
	Unjudged bool
}

// Plan plans the source Service at key.
func (c *Cluster) Plan(key types.NamespacedName) *Plan { return c.planIn(c, key) }

// planIn takes what is stored from another view of the Cluster.
func (c *Cluster) planIn(stored routing.Cluster, key types.NamespacedName) *Plan {
	p := c.plan(stored, key)
	if cause := c.Input.Gaps.Endpoints[key]; cause != nil { // Whether writes to slices that were not seen are due is not known.
		d := *p.Desired
		d.Notes = slices.Clip(d.Notes)
		d.Notes.Addf(ReasonEndpointsUnread, "where its calls go now is not known: %v", cause)
		p.Desired = withoutSliceWrites(d, asPlanned)
	}
	return p
}

func (c *Cluster) plan(stored routing.Cluster, key types.NamespacedName) *Plan {
	source := c.Service(key)
	decision := c.Decide(source)
	if cause := c.whyPolicyUnknown(source, decision); cause != nil {
		return c.asRecorded(stored, source, decision.Matching, cause)
	}
	d, p, governing := *routing.Desire(stored, key, source, decision), &Plan{}, decision.Policy()
	d.AwaitRestore(c, time.Now())
	mayDiffer := c.drainInvalid && decision.Governed() && !c.triesProfile(key) && slices.ContainsFunc(slices.Concat(d.SourceSlices, d.AllMirrorSlices()), mirror.Differs)
	if decision.Spillover != nil && governing != nil {
		var doubted bool
		p.Reported, p.Unread = reported(c.Object(governing), key), c.hidden(key, decision)
		d.Demand, doubted = c.demandOf(&d, p.Unread, p.Reported)
		mayDiffer = mayDiffer || doubted
	}
	p.Unjudged = mayDiffer && !c.drainTried && (governing == nil || c.Object(governing).GetGeneration() > 0) && differsOnlyInHints(&d)
	if p.Desired = &d; p.Unjudged {
		p.Desired = withoutSliceWrites(d, asStored)
	}
	return p
}

func (c *Cluster) triesProfile(key types.NamespacedName) bool {
	profile, _ := c.Profile(key)
	return profile != nil && profile.Generation == 0
}

// whyPolicyUnknown is nil unless the operator may know more of a Service's policy than its records tell.
func (c *Cluster) whyPolicyUnknown(source *corev1.Service, decision *policy.Decision) error {
	switch p := decision.Policy(); {
	case decision.InDoubt:
		return routing.ScopeOf(c, source.Namespace).Doubt(source)
	case p != nil:
		if p.Invalid != nil && decision.Governed() && policy.WithRecords(source, decision) == source {
			return invalid(p.Kind.Kind, p.Name)
		}
	case source != nil && source.UID != "" && !decision.IsMirror:
		if name := source.Annotations[v1alpha1.AnnotationPolicy]; name != "" && c.policies[types.NamespacedName{Namespace: source.Namespace, Name: name}] == nil {
			return c.Input.Gaps.Policies
		}
	}
	return nil
}

// asRecorded plans a Service whose policy the plugin cannot see, though the operator may. The stored hints stand in for the plan.
func (c *Cluster) asRecorded(cluster routing.Cluster, source *corev1.Service, matching []*policy.Policy, cause error) *Plan {
	decision := policy.Recorded(source)
	decision.Matching = matching
	decision.Notes.Addf(v1alpha1.ReasonPolicyUnknown, "the list and mode are from the Service's records, and any overload limit is not known: %v", cause)
	d := withoutMirrorWrites(*routing.Desire(cluster, routing.KeyOf(source), source, decision))
	if !c.drainTried && differsOnlyInHints(d) {
		d = withoutSliceWrites(*d, asStored)
	}
	return &Plan{Desired: d, Unjudged: true}
}

// SourceOf returns the Service whose plan decides another's routes: itself, or the source of a mirror.
func SourceOf(cluster routing.Cluster, service *corev1.Service) *corev1.Service {
	if name, isMirror := mirror.SourceOf(service); isMirror {
		return cmp.Or(cluster.Service(types.NamespacedName{Namespace: service.Namespace, Name: name}), service)
	}
	return service
}
