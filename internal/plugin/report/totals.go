package report

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"k8s.io/utils/ptr"
)

func (t *Totals) add(s *Service) {
	if t.Services++; s.Verdict.Gains() {
		t.Gaining++
	}
	if s.Money == nil {
		return
	}
	sum := ptr.Deref(t.Money, Money{})
	t.Priced, t.Money = t.Priced+1, &Money{
		roundMoney(sum.GBPerMonth + s.Money.GBPerMonth), roundMoney(sum.Cost + s.Money.Cost),
		roundMoney(sum.Saving + s.Money.Saving), roundMoney(sum.PlacementSaving + s.Money.PlacementSaving),
	}
	if len(s.ReachedBy) > 0 {
		t.UncertainSaving = roundMoney(t.UncertainSaving + s.Money.Saving)
	}
}

func (r *Report) sum() {
	byNamespace, verdicts := map[string]Totals{}, []Verdict(nil)
	for i := range r.Services {
		s := &r.Services[i]
		totals := byNamespace[s.Namespace]
		totals.add(s)
		r.Totals.add(s)
		byNamespace[s.Namespace], verdicts = totals, append(verdicts, s.Verdict)
	}
	for _, name := range slices.Sorted(maps.Keys(byNamespace)) {
		if totals := byNamespace[name]; totals.Money != nil {
			r.Namespaces = append(r.Namespaces, NamespaceTotals{name, totals})
		}
	}
	slices.SortStableFunc(r.Namespaces, func(a, b NamespaceTotals) int {
		return cmp.Or(cmp.Compare(b.Money.Saving, a.Money.Saving), cmp.Compare(b.Money.Cost, a.Money.Cost))
	})
	r.Folded = Fold(verdicts)
}

// Fold counts the verdicts that gain nothing.
func Fold(verdicts []Verdict) (folded []Folded) {
	counts := map[Verdict]int{}
	for _, verdict := range verdicts {
		counts[verdict]++
	}
	for _, verdict := range foldedVerdicts {
		if counts[verdict] > 0 {
			folded = append(folded, Folded{verdict, counts[verdict]})
		}
	}
	return folded
}

func (r *Report) sumTraffic() {
	t := &Traffic{ByVolume: r.Totals.Money != nil && r.Totals.Money.GBPerMonth > 0}
	var counted []*Service
	var total float64
	weight := func(s *Service) float64 {
		if t.ByVolume {
			return ptr.Deref(s.Money, Money{}).GBPerMonth
		}
		return 1
	}
	for i := range r.Services {
		if s := &r.Services[i]; s.Now != nil && s.Now.Flows != nil && weight(s) > 0 {
			counted, total = append(counted, s), total+weight(s)
		}
	}
	if t.Services = len(counted); t.Services == 0 {
		return
	}
	t.Now, t.After = newFlows(len(r.Zones)), newFlows(len(r.Zones))
	for _, s := range counted {
		after := s.Now
		if s.Gain > 0 {
			after = s.Steered
		}
		for from := range r.Zones {
			for to := range r.Zones {
				t.Now[from][to] += s.Now.Flows[from][to] * weight(s) / total
				t.After[from][to] += after.Flows[from][to] * weight(s) / total
			}
		}
	}
	t.CrossZoneNow, t.CrossZoneAfter, r.Traffic = t.Now.rounded().Crossing(), t.After.rounded().Crossing(), t
}

// roundMoney keeps hundredths of a cent, so that sums do not depend on their order.
func roundMoney(amount float64) float64 { return math.Round(amount*1e4) / 1e4 }
