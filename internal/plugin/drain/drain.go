// Package drain makes the TrafficDrain for one node label, and tells what it would do.
package drain

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/assess"
	"toporoute.io/toporoute/internal/mirror"
	"toporoute.io/toporoute/internal/plugin/view"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/routing"
	"toporoute.io/toporoute/internal/topology"
	"toporoute.io/toporoute/internal/topology/listkey"
)

// Target is a node label and its value, written KEY=VALUE.
type Target string

// ParseTarget reads an argument.
func ParseTarget(text string) (Target, error) {
	if !listkey.IsNamed(text) {
		return "", errors.New("write KEY=VALUE, such as topology.kubernetes.io/zone=c")
	}
	return Target(text), policy.Keys{text}.Validate()
}

func (t Target) labels() map[string]v1alpha1.LabelValue {
	return map[string]v1alpha1.LabelValue{listkey.LabelOf(string(t)): v1alpha1.LabelValue(listkey.CallerValue(string(t), nil))}
}

// Is reports whether a drain selects just this label and value.
func (t Target) Is(drain *v1alpha1.TrafficDrain) bool {
	return len(drain.Spec.NodeSelector.MatchExpressions) == 0 && maps.Equal(drain.Spec.NodeSelector.MatchLabels, t.labels())
}

// Object returns the target's drain among stored with a new end, or else a new one. until is nil for no end.
func (t Target) Object(stored []*v1alpha1.TrafficDrain, until *metav1.Time) *v1alpha1.TrafficDrain {
	object := &v1alpha1.TrafficDrain{TypeMeta: metav1.TypeMeta{APIVersion: v1alpha1.GroupVersion.String(), Kind: v1alpha1.DrainKind}}
	object.Name = mirror.Form(path.Base(listkey.LabelOf(string(t))) + "-" + listkey.CallerValue(string(t), nil))
	i := slices.IndexFunc(stored, func(d *v1alpha1.TrafficDrain) bool { return t.Is(d) && d.Unreadable.Spec != "" })
	if i < 0 {
		i = slices.IndexFunc(stored, t.Is)
	}
	if i >= 0 {
		object = stored[i].DeepCopy()
		object.Unreadable.Spec = "" // Its end is all that can have been unreadable.
	} else if slices.ContainsFunc(stored, func(other *v1alpha1.TrafficDrain) bool { return other.Name == object.Name }) {
		object.Name = mirror.Form(string(t))
	}
	object.Spec = v1alpha1.TrafficDrainSpec{NodeSelector: v1alpha1.LabelSelector{MatchLabels: t.labels()}, Until: until}
	return object
}

// Report is what a drain would do, on top of those in force.
type Report struct {
	Name  string     `json:"name"`
	Nodes int        `json:"nodes"`
	Until *time.Time `json:"until,omitempty"`
	// Services is the governed ones with a ready pod on those nodes: those that keep traffic there first, and then by growth.
	Services []Service `json:"services"`
	// Ungoverned names the others, which a drain cannot move.
	Ungoverned []string `json:"ungoverned,omitempty"`
	// Unplaced names the governed ones with a ready endpoint on no known node. It may be there, and is not drained.
	Unplaced []string `json:"unplaced,omitempty"`
	// Zoneless names the nodes that have no zone, if a zone is drained. They may be in it, and are not drained.
	Zoneless []string `json:"zoneless,omitempty"`
	// Notes tells of what makes the figures uncertain.
	Notes policy.Notes `json:"notes,omitempty"`
}

// Service is one governed Service. Its figures are estimates from its demand.
type Service struct {
	Namespace string        `json:"namespace"`
	Name      string        `json:"name"`
	Mode      v1alpha1.Mode `json:"mode"`
	// Kept is why it would keep traffic on the nodes.
	Kept *policy.Note `json:"kept,omitempty"`
	// Now and After are its routes without the drain and with it.
	Now         Load                 `json:"now"`
	After       Load                 `json:"after"`
	DemandBasis v1alpha1.DemandBasis `json:"demandBasis"`
}

// Load is that of a Service's worst family or port.
type Load struct {
	Endpoints int `json:"endpoints"`
	// Busiest is the share of all its traffic that the busiest endpoint takes.
	Busiest float64 `json:"busiest"`
}

// Growth is how many times its present load the busiest endpoint would take.
func (s *Service) Growth() float64 {
	return s.After.Busiest / cmp.Or(s.Now.Busiest, s.After.Busiest, 1)
}

// Preview fails if the drain would not be applied.
func Preview(objects view.Input, target Target, object *v1alpha1.TrafficDrain) (*Report, error) {
	objects.Drains = slices.DeleteFunc(slices.Clone(objects.Drains), func(other *v1alpha1.TrafficDrain) bool { return other.Name == object.Name })
	before := view.New(objects)
	tried := *object
	tried.Generation, tried.Status = 0, v1alpha1.TrafficDrainStatus{}
	objects.Drains = append(objects.Drains, &tried)
	after := view.New(objects)

	nodes := after.Nodes()
	own := nodes.Drains()[len(objects.Drains)-1]
	switch own.Inactive {
	case v1alpha1.ReasonNoNodes:
		return nil, fmt.Errorf("no node has %s, so nothing would be drained: the nearest is %s", target, cmp.Or(nodes.NearestKey(string(target)), "none"))
	case v1alpha1.ReasonAllNodes:
		return nil, fmt.Errorf("every node has %s, which leaves traffic nowhere to go", target)
	default:
	}
	names := sets.New[string]()
	for _, node := range own.Nodes {
		names.Insert(nodes.Name(node))
	}

	r := &Report{Name: object.Name, Nodes: len(own.Nodes), Services: []Service{}}
	if until := object.Spec.Until; until != nil {
		r.Until = &until.Time
	}
	if listkey.LabelOf(string(target)) == corev1.LabelTopologyZone {
		r.Zoneless = assess.NodesLacking(nodes, corev1.LabelTopologyZone)
	}
	r.addServices(before, after, objects.Sources(), names)
	rank := func(s *Service) float64 {
		if s.Kept != nil {
			return 0
		}
		return 1 / max(s.Growth(), 1)
	}
	slices.SortStableFunc(r.Services, func(a, b Service) int { return cmp.Compare(rank(&a), rank(&b)) })
	return r, nil
}

func hasUnplaced(cluster routing.Cluster, service types.NamespacedName) bool {
	return slices.ContainsFunc(cluster.Slices(service), func(slice *discoveryv1.EndpointSlice) bool {
		return slices.ContainsFunc(slice.Endpoints, func(e discoveryv1.Endpoint) bool {
			return topology.IsReady(&e) && cluster.Nodes().Find(ptr.Deref(e.NodeName, "")) == topology.NoNode
		})
	})
}

func (r *Report) addServices(before, after *view.Cluster, sources []types.NamespacedName, nodes sets.Set[string]) {
	var (
		touched   []types.NamespacedName
		oversized view.Oversized
	)
	now, then := before.InTurn(), after.InTurn()
	for _, key := range sources {
		if hasUnplaced(after, key) && routing.Decide(after, after.Service(key)).Governed() {
			r.Unplaced = append(r.Unplaced, key.String())
		}
		if after.Service(key) == nil || routing.DrainedNodes(after.Nodes(), after.Slices(key)).Intersection(nodes).Len() == 0 {
			continue
		}
		touched = append(touched, key)
		p := then.Plan(key)
		if oversized.Add(key.String(), p.Notes); p.Unread != "" && !r.Notes.Has(view.ReasonDemandUnread) {
			r.Notes.Addf(view.ReasonDemandUnread, "%s. So the demand on %s, and on any Service like it, is unknown here", p.Unread, key)
		}
		switch called, all := p.Called(after); {
		case p.Refused():
		case !p.Decision.Governed() || called == nil:
			r.Ungoverned = append(r.Ungoverned, key.String())
		default:
			s := Service{
				Namespace: key.Namespace, Name: key.Name, Mode: p.Decision.Mode, DemandBasis: p.Demand.Basis,
				Now: loadOf(before, now.Plan(key).Desired), After: loadOf(after, p.Desired),
			}
			if drain := assess.Assess(p.Desired, called, all).Drain; drain.Reached.Intersection(nodes).Len() > 0 {
				s.Kept = &drain.Why
			}
			r.Services = append(r.Services, s)
		}
	}
	r.Notes = slices.Concat(oversized.Notes(), r.Notes, view.FaultNotes(after.FaultsOn(touched...)))
}

func loadOf(cluster routing.Cluster, d *routing.Desired) (worst Load) {
	evaluator := assess.Evaluator{Keys: d.Decision.Keys, Demand: d.Demand}
	for _, r := range evaluator.Read(d.Called(cluster)) {
		outcome, loads := evaluator.Measure(r)
		if busiest := assess.Round(slices.Max(append(loads, 0))); busiest > worst.Busiest {
			worst = Load{Endpoints: outcome.ReadyEndpoints, Busiest: busiest}
		}
	}
	return worst
}

// StillDrained names the drains that take some of a target's nodes.
func StillDrained(nodes *topology.Index, target Target) (names []string) {
	for _, drain := range nodes.Drains() {
		if drain.Inactive == "" && slices.ContainsFunc(drain.Nodes, func(node topology.NodeID) bool {
			return listkey.EndpointValue(string(target), nodes.Nodes()[node].Labels) != ""
		}) {
			names = append(names, drain.Name)
		}
	}
	return names
}
