package render

import (
	"toporoute.io/toporoute/internal/plugin/doctor"
	"toporoute.io/toporoute/internal/plugin/summary"
)

var marks = map[summary.Severity]Text{
	doctor.OK: Good.Of("✓ ok       "), doctor.Warning: Warn.Of("! warning  "), doctor.Broken: Bad.Of("✗ broken   "), doctor.Unknown: Faint.Of("? unknown  "),
}

// Doctor lays out the verdict, and then each finding with its fix.
func Doctor(page *Page, r *doctor.Report) {
	const checkWidth, markWidth = 14, 11
	page.Prose(nil, doctorVerdict(r))
	page.Gap()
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
	if guessed {
		page.Gap()
		page.Line(Faint.Of("A finding marked (likely) is inferred. The others were seen directly."))
	}
}
