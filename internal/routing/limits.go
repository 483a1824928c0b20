package routing

import (
	"errors"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/mirror"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/topology"
)

// A small input can multiply out to more than the manager's memory: each domain with no pod may list every endpoint, with every port.
// So sizes are added up before anything is built. Past a limit no further Service is made, and those that exist still follow their pods.

const (
	// leastPerDomain is what each domain may hold, however much the rest of its namespace does.
	leastPerDomain = 10
	// maxDomainLists bounds the lists by which one source is divided. Retained Services of earlier keys add one each.
	maxDomainLists = 16
)

// size is the kept domains' endpoints times ports. Each Service counts as one endpoint, since it repeats the ports too.
func (p *domainPlanner) size() (size int) {
	for _, k := range p.kept {
		size += len(p.Source.Stored.Spec.Ports) + p.divisionOf(k.Domain).Size(p.callersOf(k.Domain))
	}
	return size
}

// allowance is the most that size may be. It looks at the rest of the namespace only if that could matter to one of this size.
func (p *domainPlanner) allowance(size int) int {
	own := leastPerDomain * len(p.kept)
	for _, slice := range p.sources {
		own += topology.SizeOf(slice)
	}
	if size <= own {
		return own
	}
	left := v1alpha1.MaxProduct
	for _, service := range p.cluster.Services(p.key.Namespace) {
		if source, isMirror := mirror.SourceOf(service); isMirror && source != p.key.Name && mirror.DomainOf(service).Keys != "" {
			left -= len(service.Spec.Ports)
			for _, slice := range p.cluster.Slices(KeyOf(service)) {
				left -= topology.SizeOf(slice)
			}
		}
	}
	return max(own, left)
}

// refuseExcess takes the domains that have no Service yet out of kept, if that is past a limit.
func (p *domainPlanner) refuseExcess() {
	if len(p.kept) == 0 {
		return
	}
	isNew := func(k keptDomain) bool { return k.service == nil }
	existing := slices.DeleteFunc(slices.Clone(p.kept), isNew)
	switch size, added := p.size(), len(p.kept)-len(existing); {
	case size > p.allowance(size):
		p.Notes.Addf(v1alpha1.ReasonTooLarge, "no further Service is made, and those that exist may list only some of other domains' pods: "+
			"its %d domains would hold %d endpoints × ports, and the limit for a namespace is %d. "+
			"Run pods in the domains that have none, end the list at domainKey, or write a wider domainKey", len(p.kept), size, v1alpha1.MaxProduct)
	case added > 0 && added+len(p.cluster.Services(p.key.Namespace)) > v1alpha1.MaxNamespaceServices:
		p.Notes.Addf(v1alpha1.ReasonTooLarge, "%d domains have no Service, since those would take the namespace past %d Services. Write a wider domainKey",
			added, v1alpha1.MaxNamespaceServices)
	default:
		return
	}
	for _, k := range p.kept {
		if isNew(k) {
			p.drop(k.name, k.storedDomain)
		}
	}
	p.kept = existing
}

// bound shares the allowance out evenly, if the kept domains are past it.
func (p *domainPlanner) bound() topology.Bound {
	if len(p.kept) == 0 {
		return topology.Bound{}
	}
	size := p.size()
	allowed := p.allowance(size)
	return topology.Bound{Cuts: size > allowed, Size: allowed / len(p.kept)}
}

func (d *Desired) notePorts(cluster Cluster, source *corev1.Service) {
	if d.Decision.Governed() && topology.TooManyPorts(d.Demand.Nodes, cluster.Slices(KeyOf(source))) {
		d.Notes.Addf(v1alpha1.ReasonTooLarge, "it is routed as if every pod served every port: its EndpointSlices differ in their ports, "+
			"and ports × (endpoints + nodes) is past the limit of %d. Give all pods the same ports, or split the Service", v1alpha1.MaxProduct)
	}
}

// CheckSize says why a Service's domains would be refused under a decision, without building them.
func CheckSize(cluster Cluster, source *corev1.Service, decision *policy.Decision) error {
	if decision.Mode != v1alpha1.ModePerDomain {
		return nil
	}
	d := &Desired{Decision: decision, Source: mirror.ServiceChange{Stored: source}}
	d.chooseDomains(cluster, KeyOf(source))
	for _, note := range d.Notes {
		if note.Reason == v1alpha1.ReasonTooLarge {
			return errors.New(note.Message)
		}
	}
	return nil
}
