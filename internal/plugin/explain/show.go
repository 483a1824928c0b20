package explain

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/plugin/outcome"
	"toporoute.io/toporoute/internal/plugin/screen"
	"toporoute.io/toporoute/internal/proxy"
)

// ScreenLines is the height that Show keeps to, unless the notes and keys alone need more.
const ScreenLines = 45

// detail bounds the groups shown under a key, and the endpoints shown under a group.
type detail struct{ groups, endpoints int }

var (
	everything = detail{math.MaxInt, math.MaxInt}
	// lessAndLess is tried in order until the page fits.
	lessAndLess = []detail{{40, 30}, {40, 8}, {12, 4}, {12, 2}, {6, 2}, {4, 2}, {6, 1}, {4, 1}, {3, 1}, {2, 1}, {1, 1}, {0, 0}}
)

// Show lays a report out with the most detail that fits a screen, or with all of it.
func (r *Report) Show(page *screen.Page, all bool) {
	ladder := lessAndLess
	if all {
		ladder = []detail{everything}
	}
	trees := make([]*tree, len(r.Families))
	for i := range r.Families {
		trees[i] = newTree(&r.Families[i], r.MaxOverloadPercent)
	}
	for _, d := range ladder {
		page.Clear()
		if r.show(page, trees, d); page.Len() <= ScreenLines {
			return
		}
	}
}

func (r *Report) show(page *screen.Page, trees []*tree, d detail) {
	r.showHeading(page)
	shortened := false
	for _, t := range trees {
		page.Gap()
		if len(trees) > 1 || t.Port != nil {
			page.Line(screen.Bold.Of(t.title()))
		}
		t.detail, t.shortened = d, false
		if t.Walk != nil {
			t.showWalk(page)
		} else {
			t.show(page)
			page.Gap()
			t.showSummary(page)
		}
		shortened = shortened || t.shortened
	}
	if len(trees) > 0 {
		page.Prose(nil, screen.Faint.Sprintf("Shares are estimates, for %s. Load is against an even share.", r.Demand))
	}
	if shortened {
		page.Prose(nil, screen.Faint.Of("The least exact and the busiest are shown. See the rest with --all, or one node with --node."))
	}
	if len(r.Notes) > 0 {
		page.Gap()
		outcome.ShowNotes(page, "", r.Notes)
	}
}

func field(page *screen.Page, name string, parts ...screen.Text) {
	page.Prose(screen.Faint.Sprintf("%-10s", name), parts...)
}

func (r *Report) showHeading(page *screen.Page) {
	field(page, "Service", screen.Bold.Sprintf("%s/%s", r.Namespace, r.Service))
	field(page, "Policy", screen.Bold.Of(cmp.Or(r.Policy, "none")), screen.Plain.Sprintf(": %s", r.Why))
	if !r.Governed {
		field(page, "Steering", screen.Plain.Of(cmp.Or(r.Native, "nothing is asked of Kubernetes")))
	} else {
		field(page, "Keys", screen.Plain.Of(outcome.List(r.Keys)))
		field(page, "Call", screen.Accent.Of(r.Call), screen.Plain.Sprintf(" (%s mode%s)", r.Mode, r.ownName()))
	}
	if r.Explained != r.Call {
		field(page, "Showing", screen.Warn.Sprintf("calls to %s", r.Explained))
	}
}

func (r *Report) ownName() string {
	switch {
	case r.Mode == v1alpha1.ModeNative:
		return ", with " + cmp.Or(r.Native, "no trafficDistribution")
	case r.Call == r.Service:
		return ""
	case r.Native == "":
		return fmt.Sprintf("; %s itself is not steered", r.Service)
	}
	return fmt.Sprintf("; %s itself has only %s", r.Service, r.Native)
}

func (f *Family) title() string {
	if f.Port != nil {
		return fmt.Sprintf("%s, port %q", f.AddressType, *f.Port)
	}
	return string(f.AddressType)
}

func (t *tree) showSummary(page *screen.Page) {
	field(page, "Nodes", outcome.Fits(t.ExactNodes, t.NarrowedNodes, t.WidenedNodes),
		screen.Plain.Sprintf("; %s of %s ready", screen.Number(t.ReadyEndpoints), screen.Count(len(t.Endpoints), "endpoint")))
	if t.ReadyEndpoints == 0 {
		return
	}
	traffic := screen.Plain.Of("no node has a zone")
	if t.CrossZone != nil {
		traffic = screen.Join(screen.Bold.Of(screen.Percent(*t.CrossZone)), screen.Plain.Of(" crosses zones"))
	}
	if t.Spilled > 0 {
		traffic = screen.Join(traffic, screen.Plain.Sprintf("; %s goes past its nearest endpoints", screen.Percent(t.Spilled)))
	}
	if t.Unanswered > 0 {
		traffic = screen.Join(traffic, screen.Plain.Of("; "), screen.Bad.Sprintf("%s gets no answer", screen.Percent(t.Unanswered)))
	}
	field(page, "Traffic", traffic)

	overload := screen.Join(screen.Plain.Of("worst "), outcome.OverloadText(t.WorstOverload, t.limit))
	if t.WorstOverload > 0 {
		overload = screen.Join(overload, screen.Plain.Sprintf(", on %s", cmp.Or(t.busiest.Pod, t.busiest.Address)))
	}
	switch {
	case t.limit != nil && *t.WithinLimit:
		overload = screen.Join(overload, screen.Plain.Sprintf("; within the limit of %d%%", *t.limit))
	case t.limit != nil:
		overload = screen.Join(overload, screen.Plain.Of("; "), screen.Bad.Sprintf("over the limit of %d%%", *t.limit))
	}
	field(page, "Overload", overload)
}

var becauseOf = map[proxy.Via]string{
	proxy.ViaNodeHints: "whose hints name this node",
	proxy.ViaZoneHints: "whose hints name this node's zone",
	proxy.ViaAllReady:  "all the ready ones, since no hint applies to this node",
	proxy.ViaDraining:  "those still serving, since none is ready",
	proxy.ViaLocal:     "those on this node, by internalTrafficPolicy: Local",
}

func (t *tree) showWalk(page *screen.Page) {
	group := &t.Groups[0]
	page.Line(screen.Plain.Of("From node "), screen.Bold.Of(group.Nodes[0]))
	chosen := slices.IndexFunc(t.Walk, func(s Step) bool { return s.Chosen })
	var rows []screen.Row
	for i, step := range t.Walk {
		mark, style, verdict := "✗", screen.Plain, "no ready endpoint shares it"
		switch {
		case step.Chosen:
			mark, style, verdict = "✓", screen.Good, "matches "+screen.Count(step.Matches, "ready endpoint")
		case chosen >= 0 && i > chosen:
			mark, style, verdict = "·", screen.Faint, "not reached; would match "+screen.Number(step.Matches)
		case step.Value == "":
			verdict = "the node has no such label"
		}
		label := step.Key
		if step.Value != "" && step.Key != v1alpha1.AnyKey {
			label += "=" + shorten(step.Value)
		}
		rows = append(rows, screen.Row{style.Sprintf("  %s %s", mark, label), style.Of(verdict)})
	}
	page.Table("ll", rows)
	page.Gap()
	if len(group.Endpoints) == 0 {
		page.Line(screen.Bad.Of("It has no endpoint to use, so its calls fail."))
		return
	}
	page.Prose(nil, screen.Plain.Sprintf("It uses %s, %s: ", screen.Count(len(group.Endpoints), "endpoint"), becauseOf[group.Via]), fitText(group))
	page.Table(columns, t.endpointRows(group, "  "))
	page.Gap()
}
