package page_test

import (
	"testing"

	"github.com/chromedp/chromedp"
	. "github.com/onsi/gomega"

	"toporoute.io/toporoute/internal/plugin/report"
)

// expectNoSidewaysScroll opens everything first. Far down a long table a row clips what overflows it, so the rows are asked too.
func (p *tab) expectNoSidewaysScroll() {
	p.openAll()
	for _, pixels := range []int64{laptop, tablet, phone} {
		p.do(width(pixels))
		p.Expect(evaluate[[]string](p, `[...document.querySelectorAll("html, #ranking > tbody")].filter(e => e.scrollWidth > e.clientWidth).map(e => e.tagName)`)).
			To(BeEmpty(), "at %d px", pixels)
	}
}

func TestNoSidewaysScroll(t *testing.T) {
	for name, r := range map[string]*report.Report{"one zone": shop([]string{"a"}), "twelve long zones": crowded()} {
		t.Run(name, func(t *testing.T) { open(t, render(t, r)).expectNoSidewaysScroll() })
	}
}

func TestDarkAndPrint(t *testing.T) {
	r := shop(threeZones)
	for range 10 {
		r.Namespaces = append(r.Namespaces, r.Namespaces[0])
	}
	p := open(t, render(t, r))
	paper := func() string {
		return evaluate[string](p, "getComputedStyle(document.documentElement).backgroundColor")
	}
	light := paper()
	p.do(media("screen", "dark"))
	p.Expect(paper()).NotTo(Equal(light))
	p.Expect(p.seen("#namespaces tbody tr")).To(HaveLen(8))

	p.do(media("print", "dark"))
	p.Expect(paper()).To(Equal(light))
	p.Expect(p.seen("input, select")).To(BeEmpty())
	p.Expect(p.seen("#namespaces tbody tr")).To(HaveLen(12), "paper cannot be opened")
}

func TestSize(t *testing.T) {
	for _, zones := range []int{3, 5, report.MaxDrawnZones} {
		size := len(render(t, fleet(zonesNamed("northamerica-northeast1-", zones))))
		t.Logf("%d zones: %d bytes", zones, size)
		NewWithT(t).Expect(size).To(BeNumerically("<", 5e6), "in %d zones", zones)
	}
}

func TestTwoThousandServices(t *testing.T) {
	p := open(t, render(t, fleet(zonesNamed("us-east-1", 5))))
	p.Expect(p.seen("#shortened")).To(HaveExactElements(ContainSubstring("only the first 400 Services")))
	p.Expect(evaluate[int](p, `document.querySelectorAll(".load").length`)).To(Equal(400))
	p.do(chromedp.Click(sortButton(rankColumn)), chromedp.Click(firstRow))
	p.Expect(evaluate[int](p, `document.getElementById("ranking").tBodies.length`)).To(Equal(2000))
	p.Expect(p.seen("#ranking > tbody:first-of-type .detail")).To(HaveExactElements(And(ContainSubstring("Apply a policy to checkout-gateway-1999."), ContainSubstring("are left out"))))
}
