package render

import (
	"toporoute.io/toporoute/internal/plugin/doctor"
	"toporoute.io/toporoute/internal/plugin/summary"
	"toporoute.io/toporoute/internal/plugin/words"
)

var marks = map[summary.Severity]Text{
	doctor.OK: Good.Of("✓ ok       "), doctor.Warning: Warn.Of("! warning  "), doctor.Broken: Bad.Of("✗ broken   "), doctor.Unknown: Faint.Of("? unknown  "),
}

// Doctor lays out each finding with its fix.
func Doctor(page *Page, r *doctor.Report) {
	const checkWidth, markWidth = 14, 11
	guessed := false
	for _, f := range r.Findings {
		message := Plain.Of(f.Message)
		if f.Confidence == doctor.Likely {
			message, guessed = Join(message, Faint.Of(" (likely)")), true
		}
		page.Prose(Join(marks[f.Severity], Bold.Sprintf("%-*s", checkWidth, f.Check)), message)
		if f.Fix != "" {
			page.Prose(Accent.Sprintf("%*s→ ", checkWidth+markWidth, ""), Plain.Of(f.Fix))
		}
	}
	page.Gap()
	page.Line(Bold.Sprintf("%d broken, %s, %d unknown.", summary.Count(r.Findings, doctor.Broken), words.Count(summary.Count(r.Findings, doctor.Warning), "warning"), summary.Count(r.Findings, doctor.Unknown)))
	if guessed {
		page.Line(Faint.Of("A finding marked (likely) is inferred. The others were seen directly."))
	}
}
