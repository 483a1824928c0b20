package render

import (
	"toporoute.io/toporoute/internal/plugin/release"
)

// Release lays out each write, and what it means for clients.
func Release(page *Page, p *release.Plan) {
	warn := func(style Style, format string, args ...any) {
		page.Prose(style.Of("  ! "), Plain.Sprintf(format, args...))
	}
	for _, s := range p.Services {
		page.Line(Accent.Of(s.Key.String()))
		showChanges(page, s.Changes)
		if stored := s.Mirror(); stored != nil {
			warn(Bad, "Clients that call %s (%s) will be cut off. Point them at %s first.", stored.Name, stored.Spec.ClusterIP, s.Key.Name)
		}
		if s.GovernedBy != "" {
			warn(Warn, "It is still governed by %s, which stays: an operator that runs later will steer it again.", s.GovernedBy)
		}
		page.Gap()
	}
}
