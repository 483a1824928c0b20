package main

import (
	"cmp"
	"fmt"
	"time"

	"toporoute.io/toporoute/internal/topology"
	"toporoute.io/toporoute/test/survey"
)

// The timeline's samples, the one after which the callers pile up, and the top of its axis in percent.
const (
	timelineSamples, pileAt = 32, 14
	timelineTop             = 150
)

// timeline plots one run of the measuring loop: three pods in each zone, even callers, and then four in five in the first zone.
func timeline() string {
	l := survey.NewLoop(survey.Zoned([]int{1, 1, 1}, []int{3, 3, 3}), topology.Demand{1, 1, 1}, tableLimit, 1)
	plain := preferSameZone(l.Cluster)
	x := func(sample int) float64 { return left + float64(sample)/timelineSamples*(right-left) }
	y := func(ratio float64) float64 { return bottom - 100*ratio/timelineTop*(bottom-top) }

	c := newCanvas()
	for level := 0; level <= timelineTop; level += 25 {
		c.line(left-10, y(float64(level)/100), right, y(float64(level)/100), lightGrey, 1)
		c.text(left-14, y(float64(level)/100)+4, "end", grey, fmt.Sprint(level, "%"))
	}
	for sample := 0; sample <= timelineSamples; sample += 4 {
		c.text(x(sample), bottom+18, "middle", grey, fmt.Sprint((survey.Interval * time.Duration(sample)).Minutes()))
	}
	c.text((left+right)/2, height-10, "middle", black, "Minutes, with a sample every 30 s")
	c.line(left, y(tableLimit/100.0), right, y(tableLimit/100.0), black, 1)
	c.text(left+4, y(tableLimit/100.0)-6, "start", black, fmt.Sprintf("Limit: %d%%", tableLimit))
	c.text(x(pileAt)-8, y(1.2), "end", black, "80% of the calls")
	c.text(x(pileAt)-8, y(1.2)+16, "end", black, "move to one zone")

	curves := []struct {
		name, colour string
		value        func() float64
		last         float64
	}{
		{name: "Busiest pod's overload, PreferSameZone", colour: orange, value: func() float64 { return survey.Landing(l.Rule, plain, l.Truth).WorstOverload }},
		{name: "Kept in zone, toporoute", colour: green, value: func() float64 { return l.Traffic().KeptAt[0] }},
		{name: "Busiest pod's overload, toporoute", colour: blue, value: func() float64 { return l.Traffic().WorstOverload }},
	}
	for sample := range timelineSamples {
		if sample == pileAt {
			l.Truth = topology.Demand{8, 1, 1}
		}
		for i := range curves {
			curve, level := &curves[i], y(curves[i].value())
			c.line(x(sample), cmp.Or(curve.last, level), x(sample), level, curve.colour, 2)
			c.line(x(sample), level, x(sample+1), level, curve.colour, 2)
			curve.last = level
		}
		l.Run(1)
	}
	for _, curve := range curves {
		c.text(right, curve.last+18, "end", curve.colour, curve.name)
	}
	return c.finish()
}
