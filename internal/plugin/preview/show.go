package preview

import (
	"cmp"
	"fmt"
	"slices"

	"toporoute.io/toporoute/internal/plugin/outcome"
	"toporoute.io/toporoute/internal/plugin/screen"
)

// Show lays out each Service, now and after.
func (r *Report) Show(page *screen.Page) {
	changes := 0
	for i := range r.Services {
		page.Gap()
		r.Services[i].show(page)
		changes += len(r.Services[i].Changes)
	}
	page.Gap()
	outcome.ShowNotes(page, "", r.Notes)
	page.Gap()
	if len(r.Services) == 0 {
		page.Prose(nil, screen.Plain.Of("No Service is governed, and nothing would change. Give a policy with -f, or see where to start with -A."))
		return
	}
	page.Line(screen.Bold.Sprintf("%s would change.", screen.Count(changes, "object")), screen.Plain.Of(" Nothing was written."))
}

func (s *Service) show(page *screen.Page) {
	title := screen.Accent.Sprintf("%s/%s", s.Namespace, s.Name)
	if s.Mode == "" {
		page.Line(title, screen.Plain.Of("  not governed"))
	} else {
		by := "its own annotation"
		if s.Policy != "" {
			by = "policy " + s.Policy
		}
		page.Line(title, screen.Plain.Sprintf("  %s mode, by %s", s.Mode, by))
	}
	switch {
	case s.Mode == "" && len(s.Changes) == 0:
	case last(s.After).ReadyEndpoints == 0:
		page.Line(screen.Warn.Of("  It has no ready endpoint, so there is no traffic to estimate."))
	default:
		s.showComparison(page)
		s.showSweep(page)
	}
	if len(s.Changes) > 0 {
		page.Gap()
		outcome.ShowChanges(page, s.Changes)
	}
	if len(s.Notes) > 0 {
		page.Gap()
		outcome.ShowNotes(page, "  ", s.Notes)
	}
}

func (s *Service) showComparison(page *screen.Page) {
	all := slices.Concat(s.Now, s.After)
	var rows []screen.Row
	row := func(label string, cell func(column int, c *Calls) screen.Text) {
		cells := screen.Row{screen.Plain.Of("  " + label)}
		for i := range all {
			cells = append(cells, cell(i, &all[i]))
		}
		rows = append(rows, cells)
	}
	figure := func(label string, of func(*Calls) (string, screen.Style)) {
		row(label, func(column int, c *Calls) screen.Text {
			if c.ReadyEndpoints == 0 {
				return screen.Faint.Of("-")
			}
			text, style := of(c)
			if column == len(all)-1 {
				style = cmp.Or(style, screen.Bold)
			}
			return style.Of(text)
		})
	}
	row("", func(column int, _ *Calls) screen.Text {
		if column < len(s.Now) {
			return screen.Faint.Of("    NOW")
		}
		return screen.Bold.Of("  AFTER")
	})
	row("calls to", func(_ int, c *Calls) screen.Text { return screen.Plain.Of(c.To) })
	for level, key := range s.Keys {
		figure("kept at "+key, func(c *Calls) (string, screen.Style) { return screen.Percent(c.Kept[level].Share), screen.Plain })
	}
	figure("crosses zones", func(c *Calls) (string, screen.Style) { return crossing(&c.Outcome), screen.Plain })
	if slices.ContainsFunc(all, func(c Calls) bool { return c.Unanswered > 0 }) {
		figure("gets no answer", func(c *Calls) (string, screen.Style) { return screen.Percent(c.Unanswered), screen.Bad })
	}
	label := "worst overload"
	if s.MaxOverloadPercent != nil {
		figure("goes past its nearest endpoints", func(c *Calls) (string, screen.Style) { return screen.Percent(c.Spilled), screen.Plain })
		label += fmt.Sprintf(" (limit %d%%)", *s.MaxOverloadPercent)
	}
	figure(label, func(c *Calls) (string, screen.Style) {
		return outcome.Overload(c.WorstOverload), outcome.OverloadStyle(c.WorstOverload, s.MaxOverloadPercent)
	})
	figure("exact nodes", func(c *Calls) (string, screen.Style) {
		return screen.Number(c.ExactNodes) + "/" + screen.Number(c.ExactNodes+c.NarrowedNodes+c.WidenedNodes), screen.Plain
	})
	page.Table("lrrrr"[:1+len(all)], rows)
	page.Line(screen.Faint.Sprintf("  Estimated for %s.", s.Demand))
}

func crossing(o *outcome.Outcome) string {
	if o.CrossZone == nil {
		return "-"
	}
	return screen.Percent(*o.CrossZone)
}

const barWidth = 16

func shareBar(share float64, width int, style screen.Style) screen.Text {
	return screen.Join(screen.Bar(share, width, style), screen.Plain.Sprintf(" %4s", screen.Percent(share)))
}

func headings(names ...string) screen.Row {
	row := make(screen.Row, len(names))
	for i, name := range names {
		row[i] = screen.Faint.Of(name)
	}
	return row
}

func (s *Service) showSweep(page *screen.Page) {
	if len(s.Sweep) == 0 {
		return
	}
	rows := []screen.Row{headings("  LIMIT", "KEPT AT FIRST KEY", "CROSSES ZONES", "WORST OVERLOAD", "")}
	for _, trial := range s.Sweep {
		limit, remark := "none", screen.Text(nil)
		if trial.MaxOverloadPercent != nil {
			limit = fmt.Sprintf("%d%%", *trial.MaxOverloadPercent)
		}
		if trial.WithinLimit != nil && !*trial.WithinLimit {
			remark = screen.Bad.Of("cannot be met")
		}
		rows = append(rows, screen.Row{
			screen.Plain.Of(limit), shareBar(trial.Kept[0].Share, barWidth, screen.Good), screen.Plain.Of(crossing(&trial.Outcome)),
			outcome.OverloadText(trial.WorstOverload, trial.MaxOverloadPercent), remark,
		})
	}
	page.Gap()
	page.Table("rlrrl", rows)
}
