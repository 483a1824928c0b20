package render

import (
	"slices"

	"toporoute.io/toporoute/internal/plugin/migrate"
)

// Migration lays out what became of each Service.
func Migration(page *Page, r *migrate.Result) {
	for _, service := range r.Services {
		page.Line(Bold.Sprintf("Service %s: ", service.Name), Plain.Of(service.How))
		for _, warning := range service.Warnings {
			page.Prose(Warn.Of("  warning: "), Plain.Of(warning))
		}
	}
	switch {
	case len(r.Services) == 0:
		page.Line(Plain.Of("No Service has spec.topologyKeys, so nothing changed."))
	case slices.ContainsFunc(r.Services, func(m migrate.Migrated) bool { return m.NeedsOperator }):
		page.Prose(nil, Plain.Of("Annotated lists need toporoute installed. Once applied, check them with kubectl toporoute explain."))
	}
}
