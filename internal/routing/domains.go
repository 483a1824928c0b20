package routing

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/cespare/xxhash/v2"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/types"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/mirror"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/topology"
	"toporoute.io/toporoute/internal/topology/listkey"
)

// VacancyGrace is how long a domain with no node keeps its Service, and so its address, in case a node is being replaced.
const VacancyGrace = 15 * time.Minute

// domainPlanner works out the Services of one source's domains.
type domainPlanner struct {
	*Desired
	cluster Cluster
	key     types.NamespacedName
	nodes   *topology.Index
	// stored is by name. Its Service is nil where only slices are left.
	stored map[string]storedDomain
	// sources is the source's slices, and divisions what each list makes of them.
	sources   []*discoveryv1.EndpointSlice
	divisions map[string]*topology.Division
	// kept is the domains that are to have a Service, until follow plans them.
	kept []keptDomain
}

type keptDomain struct {
	storedDomain
	mirror.Domain
	name   string
	retain bool
}

type storedDomain struct {
	service *corev1.Service
	named   []*discoveryv1.EndpointSlice
}

// newDomainPlanner reads the domains' slices before the source's, for the reason that desireMirror does.
func (d *Desired) newDomainPlanner(cluster Cluster, key types.NamespacedName) *domainPlanner {
	p := &domainPlanner{Desired: d, cluster: cluster, key: key, stored: map[string]storedDomain{}, divisions: map[string]*topology.Division{}}
	for _, name := range DomainNames(cluster, key) {
		at := types.NamespacedName{Namespace: key.Namespace, Name: name}
		p.stored[name] = storedDomain{cluster.Service(at), cluster.SlicesNamedFor(at)}
	}
	if source := d.Source.Stored; source != nil && (len(p.stored)+len(d.Domains) > 0 || d.Decision.Mode == v1alpha1.ModePerDomain) {
		p.nodes, p.sources = cmp.Or(d.Demand.Nodes, cluster.Nodes()), WithoutRestored(source, cluster.Slices(key))
	}
	return p
}

// DomainNames lists, in any order, the names of a source's domains under which there is a Service or a slice, whoever's it is.
func DomainNames(cluster Cluster, source types.NamespacedName) (names []string) {
	for _, stem := range mirror.Stems(source.Name) {
		names = append(names, cluster.NamesWithStem(types.NamespacedName{Namespace: source.Namespace, Name: stem})...)
	}
	return slices.DeleteFunc(names, func(name string) bool { return !mirror.IsNameFor(name, source.Name) })
}

func (d *Desired) desireDomains(cluster Cluster, key types.NamespacedName) {
	p := d.chooseDomains(cluster, key)
	for _, m := range p.follow() {
		d.Domains = append(d.Domains, m)
		d.noteForeign(cluster.Slices(KeyOf(m.Service.Wanted)), mirror.OwnsSlice)
	}
	slices.SortFunc(d.Domains, func(a, b Mirror) int { return cmp.Compare(a.Name, b.Name) })
}

// chooseDomains decides which domains have a Service, and builds none of their slices.
func (d *Desired) chooseDomains(cluster Cluster, key types.NamespacedName) *domainPlanner {
	p := d.newDomainPlanner(cluster, key)
	if d.Decision.Mode == v1alpha1.ModePerDomain {
		d.Divided = p.sources
		p.planOccupied()
	}
	for _, name := range slices.Sorted(maps.Keys(p.stored)) {
		p.planLeftover(name, p.stored[name])
	}
	p.refuseExcess()
	return p
}

// planOccupied plans the domains that have a node, and takes them out of stored.
func (p *domainPlanner) planOccupied() {
	domains, keys := p.nodes.Domains(p.Decision.DomainKey), p.Decision.DomainKeys()
	tooMany := domains.Len() > v1alpha1.MaxDomains
	if tooMany {
		p.Notes.Addf(v1alpha1.ReasonTooManyDomains, "no further Service is made, since %s has %d values and the limit is %d. Write a wider domainKey",
			p.Decision.DomainKey, domains.Len(), v1alpha1.MaxDomains)
	}
	values := make(map[string][]string, domains.Len())
	for domain := range topology.Domain(domains.Len()) {
		name := mirror.DomainName(p.key.Name, domains.Name(domain))
		values[name] = append(values[name], domains.Name(domain))
	}

	var taken, cut []string
	for _, name := range slices.Sorted(maps.Keys(values)) {
		stored := p.stored[name]
		switch {
		case len(values[name]) > 1: // One is spelt like the other's hash. To serve either would send the other's callers there.
			p.Notes.Addf(v1alpha1.ReasonNameTaken, "the values %s would share the name %s, so neither has a Service. Relabel one", strings.Join(values[name], " and "), name)
			p.drop(name, stored)
		case stored.service != nil && !mirror.OwnsService(stored.service, p.key.Name):
			taken = append(taken, name)
			p.drop(name, stored)
		case stored.service == nil && (tooMany || p.Source.Stored.DeletionTimestamp != nil):
			p.drop(name, stored)
		default:
			p.keep(name, stored, mirror.Domain{Value: values[name][0], Keys: keys.String()}, p.Decision.Retain)
			if !strings.HasPrefix(name, p.key.Name+mirror.Name("")) {
				cut = append(cut, name)
			}
		}
		delete(p.stored, name)
	}
	if len(taken) > 0 {
		p.Notes.Addf(v1alpha1.ReasonNameTaken, "a domain has no Service, since another Service is named %s. Rename or delete that one", taken[0])
	}
	if len(cut) > 0 {
		p.Advice.Addf(v1alpha1.ReasonNameShortened, "the Service's name is too long for %d of its domains, such as %s, "+
			"so their callers cannot form the name from a pod's annotation. Use a name of at most 21 characters", len(cut), cut[0])
	}
}

// planLeftover plans a name that no node's domain has. Its Service stays within its own domain for as long as it is kept.
func (p *domainPlanner) planLeftover(name string, stored storedDomain) {
	source, decision := p.Source.Stored, p.Decision
	if stored.service == nil || !mirror.OwnsService(stored.service, p.key.Name) || source == nil || source.Spec.Type == corev1.ServiceTypeExternalName {
		p.drop(name, stored)
		return
	}
	domain, retain := mirror.DomainOf(stored.service), decision.Retain || mirror.Retained(stored.service)
	sameKey := decision.Mode == v1alpha1.ModePerDomain && domain.Key() == decision.DomainKey
	if sameKey {
		domain.Keys, retain = decision.DomainKeys().String(), decision.Retain
	}
	if decision.Hold || retain && !sameKey {
		p.keep(name, stored, domain, retain)
		return
	}
	domain.VacantSince = cmp.Or(domain.VacantSince, p.cluster.Now().Truncate(time.Second))
	if wait := domain.VacantSince.Add(VacancyGrace).Sub(p.cluster.Now()); decision.Mode == v1alpha1.ModePerDomain && wait > 0 {
		p.keep(name, stored, domain, retain)
		p.Recheck = min(cmp.Or(p.Recheck, wait), wait)
		return
	}
	p.drop(name, stored)
}

// drop deletes what is ours under a name.
func (p *domainPlanner) drop(name string, stored storedDomain) {
	m := Mirror{Name: name, Nodes: topology.NewIndex(nil), Slices: mirror.Slices(nil, nil, stored.named)}
	if stored.service != nil && mirror.OwnsService(stored.service, p.key.Name) {
		m.Service.Stored = stored.service
	}
	if m.Service.Stored != nil || len(m.Slices) > 0 {
		p.Domains = append(p.Domains, m)
	}
}

func (p *domainPlanner) keep(name string, stored storedDomain, domain mirror.Domain, retain bool) {
	p.kept = append(p.kept, keptDomain{stored, domain, name, retain})
}

// divisionOf divides the source by a domain's recorded keys. With none that can be read, the domain gets no endpoint.
func (p *domainPlanner) divisionOf(domain mirror.Domain) *topology.Division {
	if p.divisions[domain.Keys] == nil && len(p.divisions) >= maxDomainLists {
		domain.Keys = ""
	}
	if p.divisions[domain.Keys] == nil {
		keys, _ := policy.ParseKeys(domain.Keys)
		p.divisions[domain.Keys] = topology.Divide(p.nodes, keys, p.sources)
	}
	return p.divisions[domain.Keys]
}

func (p *domainPlanner) callersOf(domain mirror.Domain) []topology.NodeID {
	domains := p.nodes.Domains(domain.Key())
	return domains.Nodes(domains.Find(domain.Value))
}

// follow gives each kept domain's Service the endpoints that its recorded keys choose.
func (p *domainPlanner) follow() []Mirror {
	bound, mirrors := p.bound(), make([]Mirror, len(p.kept))
	for i, k := range p.kept {
		// A tenant can edit the records, but only one Service can have a domain's name.
		bound.SparesOwn, bound.Start = listkey.IsRelative(k.Key()) && k.name == mirror.DomainName(p.key.Name, k.Value), xxhash.Sum64String(k.name)
		mirrors[i] = p.followOne(k, bound)
	}
	return mirrors
}

// followOne gives hints only by the list in force.
func (p *domainPlanner) followOne(k keptDomain, bound topology.Bound) Mirror {
	source, part := p.Source.Stored, p.divisionOf(k.Domain).For(p.callersOf(k.Domain), bound)
	m := Mirror{Name: k.name, Nodes: p.nodes.Within(k.Key(), p.nodes.Domains(k.Key()).Find(k.Value))}
	if bound.Cuts && len(source.Spec.Ports) > bound.Size && k.service != nil { // Its ports alone are too many to copy.
		m.Service = mirror.ServiceChange{Stored: k.service, Wanted: k.service}
	} else {
		m.Service = mirror.DomainService(source, k.service, k.name, k.Domain, k.retain)
	}

	families := unhinted(m.Nodes, part.Slices)
	if list := p.Decision.Keys; list != nil && k.Key() == p.Decision.DomainKey && !policy.IsHeadless(source) && (!part.Uniform || len(list) > strings.Count(k.Keys, ",")+1) {
		if list.Strict() {
			list = append(slices.Clone(list), v1alpha1.AnyKey) // It is what the Service holds that keeps callers in.
		}
		families = p.planOn(m.Nodes, list, part.Slices, nil)
	}
	m.Slices = mirror.Slices(m.Service.Wanted, families, k.named)
	return m
}
