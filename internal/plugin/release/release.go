// Package release takes back all that the operator wrote, with no help from it.
package release

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/types"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/mirror"
	"toporoute.io/toporoute/internal/plugin/outcome"
	"toporoute.io/toporoute/internal/plugin/screen"
	"toporoute.io/toporoute/internal/routing"
)

// Plan is what a release would do.
type Plan struct {
	Services []Service
}

// Service is what is ours around one source Service.
type Service struct {
	Key     types.NamespacedName
	Changes []outcome.Change
	// GovernedBy names what still asks for the Service to be governed, if anything.
	GovernedBy string

	desired *routing.Desired
}

// NewPlan plans the release of the Service with this name, or of its source if it is a mirror. An empty name means all.
func NewPlan(objects routing.Objects, name string) (*Plan, error) {
	cluster, p, found := routing.NewSnapshot(objects), &Plan{}, false
	for _, key := range outcome.Sources(objects) {
		d := routing.Release(cluster, key)
		if name != "" && name != key.Name && (d.Mirror.Stored == nil || name != d.Mirror.Stored.Name) {
			continue
		}
		found = true
		s := Service{Key: key, Changes: outcome.Changes(d), desired: d}
		if decision := routing.Decide(cluster, cluster.Service(key)); decision.Governed() {
			s.GovernedBy = "its annotation " + v1alpha1.AnnotationTopologyKeys
			if name := outcome.PolicyName(decision); name != "" {
				s.GovernedBy = "policy " + name
			}
		}
		if len(s.Changes) > 0 || d.Source.Verb() != mirror.Keep {
			p.Services = append(p.Services, s)
		}
	}
	if name != "" && !found {
		return nil, fmt.Errorf("there is no Service %q", name)
	}
	return p, nil
}

// Governed returns the Services that a running operator would govern again at once.
func (p *Plan) Governed() []Service {
	return slices.DeleteFunc(slices.Clone(p.Services), func(s Service) bool { return s.GovernedBy == "" })
}

// Mirrors names the mirror Services that would be deleted.
func (p *Plan) Mirrors() []string {
	var names []string
	for _, s := range p.Services {
		if stored := s.desired.Mirror.Stored; stored != nil {
			names = append(names, stored.Name)
		}
	}
	return names
}

// Show lays out each write, and what it means for clients.
func (p *Plan) Show(page *screen.Page) {
	warn := func(style screen.Style, format string, args ...any) {
		page.Prose(style.Of("  ! "), screen.Plain.Sprintf(format, args...))
	}
	for _, s := range p.Services {
		page.Line(screen.Accent.Of(s.Key.String()))
		outcome.ShowChanges(page, s.Changes)
		if stored := s.desired.Mirror.Stored; stored != nil {
			warn(screen.Bad, "Clients that call %s (%s) will be cut off. Point them at %s first.", stored.Name, stored.Spec.ClusterIP, s.Key.Name)
		}
		if s.GovernedBy != "" {
			warn(screen.Warn, "It is still governed by %s, which stays: an operator that runs later will steer it again.", s.GovernedBy)
		}
		page.Gap()
	}
}
