package render

import (
	"cmp"

	"toporoute.io/toporoute/internal/mirror"
	"toporoute.io/toporoute/internal/plugin/summary"
	"toporoute.io/toporoute/internal/plugin/words"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/reason"
)

// Notes adds notes to a page, after indent.
func Notes(page *Page, indent string, notes policy.Notes) {
	for _, note := range notes {
		style := Warn
		if reason.Of(note.Reason).Severity == reason.Error {
			style = Bad
		}
		page.Prose(style.Of(indent+"! "), style.Sprintf("%s: ", note.Reason), Plain.Of(note.Message))
	}
}

// showChanges adds a table of changes to a page, with a long run of slices cut short.
func showChanges(page *Page, changes []summary.Change) {
	const most = 8
	var rows []Row
	for i, change := range changes {
		if i == most && len(changes) > most+1 {
			rest := "more EndpointSlice"
			if change.Kind != "EndpointSlice" {
				rest = "more object"
			}
			rows = append(rows, Row{Faint.Sprintf("  … and %s", words.Count(len(changes)-most, rest))})
			break
		}
		style := map[mirror.Verb]Style{mirror.Create: Good, mirror.Update: Warn}[change.Verb]
		rows = append(rows, Row{
			cmp.Or(style, Bad).Sprintf("  %s", change.Verb),
			Plain.Sprintf("%s %s", change.Kind, change.Name), Faint.Of(change.Detail),
		})
	}
	page.Table("lll", rows)
}
