package migrate

import (
	"slices"

	"toporoute.io/toporoute/internal/plugin/screen"
)

// Show lays out what became of each Service.
func (r *Result) Show(page *screen.Page) {
	for _, service := range r.Services {
		page.Line(screen.Bold.Sprintf("Service %s: ", service.Name), screen.Plain.Of(service.How))
		for _, warning := range service.Warnings {
			page.Prose(screen.Warn.Of("  warning: "), screen.Plain.Of(warning))
		}
	}
	switch {
	case len(r.Services) == 0:
		page.Line(screen.Plain.Of("No Service has spec.topologyKeys, so nothing changed."))
	case slices.ContainsFunc(r.Services, func(m Migrated) bool { return m.NeedsOperator }):
		page.Prose(nil, screen.Plain.Of("Annotated lists need toporoute installed. Once applied, check them with kubectl toporoute explain."))
	}
}
