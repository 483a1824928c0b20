package render

import (
	"fmt"
	"slices"
	"time"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/plugin/drain"
	"toporoute.io/toporoute/internal/plugin/view"
	"toporoute.io/toporoute/internal/plugin/words"
	"toporoute.io/toporoute/internal/policy"
)

// Drain lays out what a drain does to each Service's remaining pods.
func Drain(page *Page, r *drain.Report, dryRun bool) {
	var kept policy.Notes
	rows := []Row{headings("SERVICE", "MODE", "PODS", "BUSIEST POD'S SHARE", "ITS LOAD", "DEMAND")}
	for i, s := range r.Services {
		growth := Plain.Sprintf("×%.2f", s.Growth())
		if s.Kept != nil {
			growth = Warn.Of("not drained")
			kept.Addf(s.Kept.Reason, "%s/%s keeps traffic there: %s", s.Namespace, s.Name, s.Kept.Message)
		}
		if i < 2*mostRows {
			rows = append(rows, Row{
				Accent.Sprintf("%s/%s", s.Namespace, s.Name), Plain.Of(string(s.Mode)), Plain.Sprintf("%d → %d", s.Now.Endpoints, s.After.Endpoints),
				Plain.Sprintf("%s → %s", words.Percent(s.Now.Busiest), words.Percent(s.After.Busiest)), growth, Faint.Of(basisWords[s.DemandBasis]),
			})
		}
	}
	if len(r.Services) > 0 {
		page.Table("llrrrl", rows)
	}
	if slices.ContainsFunc(r.Services, func(s drain.Service) bool { return s.DemandBasis == v1alpha1.BasisUnknown }) {
		page.Prose(nil, Faint.Of(unknownMeaning))
	}
	if hidden := len(r.Services) - (len(rows) - 1); hidden > 0 {
		page.Prose(nil, Faint.Sprintf("… and %s more, which -o json lists.", words.Number(hidden)))
	}

	page.Gap()
	notes := kept[:min(len(kept), mostRows):min(len(kept), mostRows)]
	if len(r.Ungoverned) > 0 {
		notes.Addf(v1alpha1.ReasonNotSteered, "no list governs %s with pods there: %s", words.Count(len(r.Ungoverned), "Service"), words.Some(r.Ungoverned, 3))
	}
	if len(r.Unplaced) > 0 {
		notes.Addf(v1alpha1.ReasonEndpointsUnplaced, "endpoints on no known node are not drained, and may be there: see %s", words.Some(r.Unplaced, 3))
	}
	if len(r.Zoneless) > 0 {
		notes.Addf(view.ReasonZoneUnknown, "nodes with no zone are not drained, and may be in that one: %s", words.Some(r.Zoneless, 3))
	}
	Notes(page, "", append(notes, r.Notes...))
	page.Gap()

	until := "until undrain"
	if r.Until != nil {
		until = "until " + r.Until.UTC().Format(time.RFC3339)
	}
	sums := fmt.Sprintf("%s, %s: %s to move, and %s to stay.",
		words.Count(r.Nodes, "node"), until, words.Count(len(r.Services)-len(kept), "Service"), words.Number(len(kept)+len(r.Ungoverned)))
	if dryRun {
		page.Prose(nil, Bold.Of("This would drain "+sums), Plain.Of(" Nothing was written."))
	} else {
		page.Prose(nil, Bold.Of("Draining "+sums), Plain.Of(" Follow it with: kubectl get trafficdrain "+r.Name))
	}
	page.Prose(nil, Faint.Of("Open connections stay, and so do calls to a mirrored Service's own name or through a proxy that ignores hints."))
}
