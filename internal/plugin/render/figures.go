package render

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/assess"
	"toporoute.io/toporoute/internal/plugin/words"
)

// overloadStyle is bad past spillover's limit. With no limit, it warns past the default one.
func overloadStyle(overload float64, limit *int) Style {
	switch {
	case limit != nil && assess.Over(overload, *limit):
		return Bad
	case limit == nil && assess.Over(overload, v1alpha1.DefaultMaxOverloadPercent):
		return Warn
	}
	return Good
}

// overloadText is an overload in its style.
func overloadText(overload float64, limit *int) Text {
	return overloadStyle(overload, limit).Of(words.Overload(overload))
}

// fitCounts counts the exact, narrowed and widened nodes, leaving out the kinds with none.
func fitCounts(c assess.NodeCounts) Text {
	var text Text
	for _, part := range []struct {
		count int
		word  string
		style Style
	}{{c.ExactNodes, "exact", Good}, {c.NarrowedNodes, "narrowed", Warn}, {c.WidenedNodes, "widened", Warn}} {
		if part.count == 0 {
			continue
		}
		if text != nil {
			text = Join(text, Plain.Of(", "))
		}
		text = Join(text, part.style.Sprintf("%s %s", words.Number(part.count), part.word))
	}
	return text
}

const notKnown = "not known"

// kept is the share at one key. From the zone on, it is not known if no call has a zone at both ends.
func kept(o *assess.Outcome, level int) string {
	if o.CrossZone == nil && slices.ContainsFunc(o.Kept[:level+1], func(k assess.Kept) bool { return k.Key == corev1.LabelTopologyZone }) {
		return notKnown
	}
	return words.Percent(o.Kept[level].Share)
}

func crossing(o *assess.Outcome) string {
	switch {
	case o.Unknown, o.CrossZone == nil && o.ZoneUnknown > 0:
		return notKnown
	case o.CrossZone == nil:
		return "-"
	}
	return words.Percent(*o.CrossZone)
}

const barWidth = 16

func shareBar(share float64, width int, style Style) Text {
	return Join(Bar(share, width, style), Plain.Sprintf(" %4s", words.Percent(share)))
}

func headings(names ...string) Row {
	row := make(Row, len(names))
	for i, name := range names {
		row[i] = Faint.Of(name)
	}
	return row
}
