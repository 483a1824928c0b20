package page_test

import (
	"encoding/json"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	. "github.com/onsi/gomega"

	"toporoute.io/toporoute/internal/plugin/report"
	"toporoute.io/toporoute/internal/plugin/words"
	"toporoute.io/toporoute/test/cluster"
)

var update = flag.Bool("update", false, "redraw docs/report.png")

// runReport runs the plugin on the example cluster. Its kubeconfig cannot be parsed, so it can reach no real one.
func runReport(t *testing.T, args ...string) []byte {
	t.Helper()
	g := NewWithT(t)
	plugin, err := cluster.PluginBinary(t.Context())
	g.Expect(err).NotTo(HaveOccurred())
	kubeconfig := filepath.Join(t.TempDir(), "kubeconfig")
	g.Expect(os.WriteFile(kubeconfig, []byte("{"), 0o600)).To(Succeed())
	command := exec.CommandContext(t.Context(), plugin, append([]string{"report", "-f", "../plugin/testdata/cluster.yaml"}, args...)...)
	command.Env, command.Stderr = append(os.Environ(), "KUBECONFIG="+kubeconfig), t.Output()
	out, err := command.Output()
	g.Expect(err).NotTo(HaveOccurred())
	return out
}

func TestTheCommandsPage(t *testing.T) {
	const volumes = "--filename=../plugin/testdata/volumes.yaml"
	p := open(t, runReport(t, volumes, "-o", "html"))
	var r report.Report
	p.Expect(json.Unmarshal(runReport(t, volumes, "-o", "json"), &r)).To(Succeed())
	money := r.Totals.Money
	p.Expect(p.seen("#totals .cards b")).To(HaveExactElements(words.Money(money.Cost), words.Money(money.Saving), words.Money(money.PlacementSaving)))
	p.Expect(p.seen("figure")).To(HaveLen(2))
	p.Expect(p.services()).To(HaveExactElements("shop/cart", "shop/search"))
	if *update {
		p.saveTop("../../docs/report.png")
	}

	p.do(chromedp.Click(sortButton(rankColumn)), chromedp.Click(firstRow))
	p.Expect(p.seen(".detail")).To(HaveExactElements(And(ContainSubstring(r.Services[1].Advice.Summary), ContainSubstring("Routes with toporoute"))))
	p.do(chromedp.SendKeys(chromedp.CSS("#find"), "cart"))
	p.Expect(p.services()).To(HaveExactElements("shop/cart"))
	p.expectNoSidewaysScroll()
}

func TestTheCommandsPageWithNoVolume(t *testing.T) {
	p := open(t, runReport(t, "-o", "html"))
	p.Expect(p.seen("#totals .cards b")).To(HaveExactElements(HaveSuffix("%"), HaveSuffix("%"), "not known"))
	p.Expect(p.seen("#totals pre")).To(HaveExactElements(ContainSubstring("--prometheus-url")))
	p.Expect(p.seen("#traffic > p")).To(HaveExactElements(ContainSubstring("not weighted by volume")))
	p.Expect(p.seen("#ranking")).To(HaveExactElements(And(ContainSubstring("Policy makes local"), Not(ContainSubstring("Cost")))))
	p.expectNoSidewaysScroll()
}

// saveTop photographs the page down to the end of its table.
func (p *tab) saveTop(path string) {
	const margin = 24
	bottom := evaluate[int](p, `Math.ceil(document.getElementById("ranking").getBoundingClientRect().bottom)`)
	shot, err := chromedp.Call(p.ctx, page.CaptureScreenshot, page.CaptureScreenshotParams{
		Clip: &page.Viewport{Width: laptop, Height: float64(bottom + margin), Scale: 1}, CaptureBeyondViewport: new(true),
	})
	p.Expect(err).NotTo(HaveOccurred())
	p.Expect(len(shot.Data)).To(BeNumerically("<", 200_000))
	p.Expect(os.WriteFile(path, shot.Data, 0o644)).To(Succeed())
}
