package preview

import (
	"cmp"
	"slices"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/plugin/outcome"
	"toporoute.io/toporoute/internal/plugin/screen"
)

// ShowRanking lays out one line for each Service that has ready endpoints.
func (r *Report) ShowRanking(page *screen.Page) {
	after := "" // A table leaves an empty column out.
	if slices.ContainsFunc(r.Services, func(s Service) bool { return len(s.Changes) > 0 }) {
		after = "AFTER"
	}
	rows, idle := []screen.Row{headings("NAMESPACE", "SERVICE", "READY", "CROSSES ZONES", after, "OVERLOAD", after, "STEERED BY")}, 0
	for i := range r.Services {
		if s := &r.Services[i]; last(s.Now).ReadyEndpoints > 0 {
			rows = append(rows, s.rankingRow())
		} else {
			idle++
		}
	}
	page.Table("llrlrrrl", rows)
	page.Gap()
	page.Prose(nil, screen.Faint.Of("Shares are estimates from stored hints: they do not tell how busy a Service is. One with a mirror counts by calls to the mirror."))
	if idle > 0 {
		page.Line(screen.Faint.Sprintf("Left out: %s with no ready endpoint.", screen.Count(idle, "Service")))
	}
	outcome.ShowNotes(page, "", r.Notes)
}

func (s *Service) rankingRow() screen.Row {
	now, after := last(s.Now), last(s.After)
	crossesNow := screen.Plain.Of(crossing(&now.Outcome))
	if now.CrossZone != nil {
		crossesNow = shareBar(*now.CrossZone, barWidth/2, screen.Warn)
	}
	var crossesAfter, overloadAfter screen.Text
	if len(s.Changes) > 0 {
		crossesAfter, overloadAfter = screen.Bold.Of(crossing(&after.Outcome)), outcome.OverloadText(after.WorstOverload, s.MaxOverloadPercent)
	}
	return screen.Row{
		screen.Plain.Of(s.Namespace), screen.Bold.Of(s.Name), screen.Plain.Of(screen.Number(now.ReadyEndpoints)),
		crossesNow, crossesAfter, outcome.OverloadText(now.WorstOverload, s.MaxOverloadPercent), overloadAfter, s.steeredBy(),
	}
}

func (s *Service) steeredBy() screen.Text {
	if s.Mode == "" {
		return screen.Faint.Of(cmp.Or(s.Native, "-"))
	}
	return screen.Plain.Sprintf("%s (%s)", cmp.Or(s.Policy, v1alpha1.AnnotationTopologyKeys), s.Mode)
}
