// Package view is a cluster as the plugin sees it. A user's rights and files may show less than the operator sees, or more,
// and then the plugin's plan is not the operator's.
package view

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/types"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/demand"
	"toporoute.io/toporoute/internal/mirror"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/routing"
)

// HiddenError is a cause in routing.Objects.Unread that holds for the plugin, and need not hold for the operator.
type HiddenError string

func (e HiddenError) Error() string { return string(e) }

// invalid is for an object whose spec cannot be read. A running operator goes by the last one that could.
func invalid(kind, name string) HiddenError { return HiddenError(kind + " " + name + " is invalid") }

// ReasonDemandUnread means that the plugin could not read what a Service's demand rests on.
const ReasonDemandUnread v1alpha1.Reason = "DemandUnread"

// Cluster is a Snapshot that also knows what the operator reports.
type Cluster struct {
	*routing.Snapshot
	policies map[types.NamespacedName]policy.Object
	// listed is each Service's entry in the status of the policy that last governed it, and noSource is set if one says that no source of load answers.
	listed       map[types.NamespacedName]*v1alpha1.ServiceStatus
	noSource     *policy.Note
	ingressIndex ingressIndex
	// madeUpPods means that some pods are only in a file, so the operator cannot have counted them.
	madeUpPods bool
	// DrainsUnread is why the operator may apply other drains than a plan does.
	DrainsUnread error
	// drainInvalid means that the operator may hold an earlier spec of some drain, and drainTried that it has not seen one from a file.
	drainInvalid, drainTried bool
	Faults                   []Fault
	// These are as in routing.Objects.
	Ingresses        []*networkingv1.Ingress
	IngressesUnread  error
	UnreadNamespaces []string
	policiesUnread   error
	endpointsUnread  map[types.NamespacedName]error
	remarks          policy.Notes
}

// New indexes objects. A policy whose generation is zero is one that is not stored as it is.
func New(objects routing.Objects) *Cluster {
	c := &Cluster{
		Snapshot: routing.NewSnapshot(objects), policies: map[types.NamespacedName]policy.Object{},
		listed:       map[types.NamespacedName]*v1alpha1.ServiceStatus{},
		DrainsUnread: objects.DrainsUnread, Faults: Faults(objects),
		ingressIndex: indexIngresses(objects.Ingresses),
		madeUpPods:   slices.ContainsFunc(objects.Pods, func(pod *corev1.Pod) bool { return pod.UID == "" }),

		Ingresses: objects.Ingresses, IngressesUnread: objects.IngressesUnread, UnreadNamespaces: objects.UnreadNamespaces,
		policiesUnread: objects.PoliciesUnread, endpointsUnread: objects.EndpointsUnread, remarks: objects.Remarks,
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

// Object returns what a policy of this Cluster was compiled from.
func (c *Cluster) Object(p *policy.Policy) policy.Object { return c.policies[p.Key()] }

// Plan is what the plugin can tell of the operator's plan for one Service.
type Plan struct {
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
	if cause := c.EndpointsUnread(key); cause != nil {
		p.noteEndpointsUnread(cause)
	}
	return p
}

func (c *Cluster) plan(stored routing.Cluster, key types.NamespacedName) *Plan {
	source := c.Service(key)
	decision := routing.Decide(c, source)
	if cause := c.whyPolicyUnknown(source, decision); cause != nil {
		return c.asRecorded(stored, source, decision.Matching, cause)
	}
	p := &Plan{Desired: routing.Desire(stored, key, source, decision)}
	p.AwaitRestore(c, time.Now())
	governing := decision.Policy()
	mayDiffer := c.drainInvalid && decision.Governed() && !c.triesProfile(key) && slices.ContainsFunc(slices.Concat(p.SourceSlices, p.AllMirrorSlices()), Differs)
	if decision.Spillover != nil && governing != nil && c.compareDemand(p, key) {
		mayDiffer = true
	}
	p.Unjudged = mayDiffer && !c.drainTried && (governing == nil || c.Object(governing).GetGeneration() > 0) && keepStoredHints(p.Desired)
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
			return c.policiesUnread
		}
	}
	return nil
}

// compareDemand reports whether the operator may plan from another demand, and notes why.
func (c *Cluster) compareDemand(p *Plan, key types.NamespacedName) bool {
	p.Reported, p.Unread = reported(c.Object(p.Decision.Policy()), key), c.hidden(key, p.Decision)
	if p.Unread != "" { // The last note reads as if the operator had fallen back.
		p.Demand.Notes = p.Demand.Notes[:len(p.Demand.Notes)-1]
	}
	switch profile, _ := c.Profile(key); {
	case profile != nil && profile.Unreadable.Status != "":
		p.Demand.Measurement = nil // What could not be read would show as zero.
	case profile == nil && p.Unread != "" && p.Decision.Demand().By == v1alpha1.DemandByMeasured && !c.mayBeProfiled(p.Source.Stored, c.Object(p.Decision.Policy())):
		p.Unread, p.Demand.Unprofiled = "", true
	}
	if p.Demand.Unprofiled {
		c.explainUnprofiled(p)
	}
	switch {
	case p.Unread != "":
		p.noteUnread()
	case p.Reported != nil && p.Reported.DemandBasis == v1alpha1.BasisUnknown && p.Demand.ClientPods > 0 && !c.madeUpPods:
		p.Demand.Notes.Addf(v1alpha1.ReasonDemandFallback, "these figures count the callers, but the operator does not. Its status says: %s", p.Reported.Message)
	default:
		return false
	}
	return true
}

// asRecorded plans a Service whose policy the plugin cannot see, though the operator may. The stored hints stand in for the plan.
func (c *Cluster) asRecorded(cluster routing.Cluster, source *corev1.Service, matching []*policy.Policy, cause error) *Plan {
	decision := policy.Recorded(source)
	decision.Matching = matching
	decision.Notes.Addf(v1alpha1.ReasonPolicyUnknown, "the list and mode are from the Service's records, and any overload limit is not known: %v", cause)
	p := &Plan{Desired: routing.Desire(cluster, routing.KeyOf(source), source, decision), Unjudged: true}
	if p.Mirror.Stored != nil {
		p.Mirror = mirror.ServiceChange{Stored: p.Mirror.Stored, Wanted: p.Mirror.Stored}
	}
	for i, m := range p.Domains {
		if stored := m.Service.Stored; stored != nil {
			p.Domains[i].Service = mirror.ServiceChange{Stored: stored, Wanted: stored}
		}
	}
	if !c.drainTried {
		keepStoredHints(p.Desired)
	}
	return p
}

func reported(object policy.Object, service types.NamespacedName) *v1alpha1.ServiceStatus {
	status := object.GetStatus()
	i := slices.IndexFunc(status.Services, func(s v1alpha1.ServiceStatus) bool {
		return s.Name == service.Name && cmp.Or(s.Namespace, object.GetNamespace()) == service.Namespace
	})
	if i < 0 || object.GetGeneration() == 0 || object.GetUnreadable().Status != "" || status.ObservedGeneration != object.GetGeneration() {
		return nil
	}
	return &status.Services[i]
}

// hidden returns the first HiddenError that a Service's demand meets.
func (c *Cluster) hidden(key types.NamespacedName, decision *policy.Decision) HiddenError {
	for _, dependency := range routing.Dependencies(key, decision) {
		var err error
		switch dependency.Kind {
		case demand.Pods:
			_, err = c.Pods()
		case demand.Namespaces:
			_, err = c.Namespaces(dependency.Client.Namespaces)
		case demand.Profile:
			var profile *v1alpha1.TrafficProfile
			if profile, err = c.Profile(dependency.Service); profile != nil && profile.Unreadable.Spec != "" {
				err = invalid(v1alpha1.ProfileKind, profile.Name)
			}
		default:
		}
		if cause, is := errors.AsType[HiddenError](err); is {
			return cause
		}
	}
	return ""
}

func (p *Plan) noteUnread() {
	known := ""
	if s := p.Reported; s != nil && s.DemandBasis != "" && s.WorstOverloadPercent != nil {
		known = fmt.Sprintf(": its status gives a worst overload of %d%%, with demandBasis %s", *s.WorstOverloadPercent, s.DemandBasis)
	}
	p.Demand.Notes.Addf(ReasonDemandUnread, "%s. So the demand is unknown here, and the operator may know better%s", p.Unread, known)
}
