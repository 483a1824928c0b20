package measure

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/topology"
)

// weightTotal is what the weights of our profiles add up to, but for rounding.
const weightTotal = topology.WholeDemand

// shares divides a whole among some things.
type shares[K comparable] map[K]float64

// demandShares has keys with either a Node or a Zone.
type demandShares = shares[Origin]

func (s shares[K]) total() (sum float64) {
	for _, value := range s {
		sum += value
	}
	return sum
}

// normalised returns the values above zero, scaled to add up to 1.
func (s shares[K]) normalised() shares[K] {
	result, total := make(shares[K], len(s)), s.total()
	for key, value := range s {
		if value > 0 {
			result[key] = value / total
		}
	}
	return result
}

// distance is the total variation distance: the part of the whole that must move to turn one into the other.
func (s shares[K]) distance(other shares[K]) (moved float64) {
	for key, value := range s {
		moved += max(0, value-other[key])
	}
	return moved
}

// towards goes a fraction of the way to other.
func (s shares[K]) towards(other shares[K], fraction float64) shares[K] {
	result := make(shares[K], len(other))
	for key, value := range s {
		result[key] = value * (1 - fraction)
	}
	for key, value := range other {
		result[key] += value * fraction
	}
	maps.DeleteFunc(result, func(_ K, value float64) bool { return value < 0.5/weightTotal })
	return result
}

// interval is the least and the most that a part can be.
type interval struct{ least, most float64 }

// nothing is what any union starts from.
var nothing = interval{1, 0}

func around(part, reach float64) interval {
	if !(reach < 1) { // Or it is NaN.
		return interval{0, 1}
	}
	return interval{max(0, part-reach), min(1, part+reach)}
}

func (i interval) union(other interval) interval {
	return interval{min(i.least, other.least), max(i.most, other.most)}
}

// zoneRanges has the interval of each zone's part of the calls, by the zone's name.
type zoneRanges map[string]interval

func storedRanges(stored []v1alpha1.ZoneRange) zoneRanges {
	ranges := make(zoneRanges, len(stored))
	for _, r := range stored {
		ranges[r.Zone] = interval{float64(r.MinWeight) / weightTotal, float64(r.MaxWeight) / weightTotal}
	}
	return ranges
}

func (r zoneRanges) listed() (listed []v1alpha1.ZoneRange) {
	for _, zone := range slices.Sorted(maps.Keys(r)) {
		listed = append(listed, v1alpha1.ZoneRange{Zone: zone, MinWeight: int32(r[zone].least * weightTotal), MaxWeight: int32(math.Ceil(r[zone].most * weightTotal))})
	}
	return listed[:min(len(listed), v1alpha1.MaxProfileCallers)]
}

// width is the sum of the intervals' widths.
func (r zoneRanges) width() (sum float64) {
	for _, i := range r {
		sum += i.most - i.least
	}
	return sum
}

// hold reports whether each zone's part of a demand by zone is within its interval, or within slack of it.
func (r zoneRanges) hold(demand demandShares, slack float64) bool {
	for zone, i := range r {
		if part := demand[Origin{Zone: zone}]; part < i.least-slack || part > i.most+slack {
			return false
		}
	}
	return true
}

// hasZones reports whether any of a demand is known only by zone.
func hasZones(demand demandShares) bool {
	for origin := range demand {
		if origin.Node == "" {
			return true
		}
	}
	return false
}

func sharesOf(callers []v1alpha1.Caller) demandShares {
	s := demandShares{}
	for _, caller := range callers {
		s[Origin{Node: caller.Node, Zone: caller.Zone}] += float64(caller.Weight)
	}
	return s.normalised()
}

// callersOf lists the heaviest callers that a profile can hold, by name.
func callersOf(s demandShares) []v1alpha1.Caller {
	var callers []v1alpha1.Caller
	for origin, share := range s {
		if weight := int64(math.Round(share * weightTotal)); weight > 0 {
			callers = append(callers, v1alpha1.Caller{Zone: origin.Zone, Node: origin.Node, Weight: weight})
		}
	}
	byName := func(a, b v1alpha1.Caller) int {
		return cmp.Or(cmp.Compare(a.Node, b.Node), cmp.Compare(a.Zone, b.Zone))
	}
	slices.SortFunc(callers, func(a, b v1alpha1.Caller) int { return cmp.Or(cmp.Compare(b.Weight, a.Weight), byName(a, b)) })
	callers = callers[:min(len(callers), v1alpha1.MaxProfileCallers)]
	slices.SortFunc(callers, byName)
	return callers
}
