// Package page_test reads the report's page in Chromium.
package page_test

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	. "github.com/onsi/gomega"

	"toporoute.io/toporoute/internal/plugin/htmlreport"
	"toporoute.io/toporoute/internal/plugin/report"
	"toporoute.io/toporoute/test/suite"
)

const laptop, tablet, phone = 1280, 768, 375

var stopBrowser = func() {}

func TestMain(m *testing.M) {
	defer func() { stopBrowser() }()
	m.Run()
}

func findChromium() (string, error) { return exec.LookPath("chromium") }

// browser starts the one Chromium that the tests share.
var browser = sync.OnceValues(func() (context.Context, error) {
	path, err := findChromium()
	if err != nil {
		return nil, err
	}
	allocator, stop := chromedp.NewExecAllocator(context.Background(), append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("disable-background-networking", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true),
		// Grey edges on text suit a picture that is shown on other screens, and make a smaller file.
		chromedp.Flag("disable-lcd-text", true),
	)...)
	ctx, cancel := chromedp.NewContext(allocator)
	stopBrowser = func() { cancel(); stop() }
	return ctx, chromedp.Do(ctx)
})

// tab is an open page. Its test fails if it logs anything, throws, or asks for anything but its own file.
type tab struct {
	*WithT
	ctx context.Context
	url string

	lock       sync.Mutex
	complaints []string
}

func render(t *testing.T, r *report.Report) []byte {
	t.Helper()
	var html bytes.Buffer
	NewWithT(t).Expect(htmlreport.Write(&html, r)).To(Succeed())
	return html.Bytes()
}

// open loads a page from a file, as its reader would, in light colours at a laptop's width unless setup says otherwise.
func open(t *testing.T, html []byte, setup ...chromedp.Action[chromedp.Void]) *tab {
	t.Helper()
	_, err := findChromium()
	suite.SkipTestIf(t, err)
	path := filepath.Join(t.TempDir(), "report.html")
	p := &tab{WithT: NewWithT(t), url: "file://" + path}
	p.Expect(os.WriteFile(path, html, 0o600)).To(Succeed())
	shared, err := browser()
	p.Expect(err).NotTo(HaveOccurred())

	ctx, closeTab := chromedp.NewContext(shared, chromedp.WithListener(p.listen))
	ctx, cancel := context.WithTimeout(ctx, 2*time.Minute)
	p.ctx = ctx
	t.Cleanup(func() {
		closeTab()
		cancel()
		p.Expect(p.takeComplaints()).To(BeEmpty())
	})
	p.do(width(laptop), media("screen", "light"))
	p.do(setup...)
	p.do(chromedp.Navigate(p.url))
	return p
}

func (p *tab) listen(event any) {
	p.lock.Lock()
	defer p.lock.Unlock()
	switch e := event.(type) {
	case *network.EventRequestWillBeSent:
		if e.Request.URL != p.url {
			p.complaints = append(p.complaints, "request: "+e.Request.URL)
		}
	case *log.EventEntryAdded:
		p.complaints = append(p.complaints, "log: "+e.Entry.Text)
	case *runtime.EventConsoleAPICalled:
		p.complaints = append(p.complaints, "console: "+string(e.Type))
	case *runtime.EventExceptionThrown:
		p.complaints = append(p.complaints, fmt.Sprintf("exception: %s %+v", e.ExceptionDetails.Text, e.ExceptionDetails.Exception))
	}
}

func (p *tab) takeComplaints() []string {
	p.lock.Lock()
	defer p.lock.Unlock()
	taken := slices.Clone(p.complaints)
	p.complaints = nil
	return taken
}

func (p *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.ExpectWithOffset(1, chromedp.Do(p.ctx, steps...)).To(Succeed())
}

func evaluate[T int | float64 | string | []string](p *tab, expression string) T {
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](expression))
	p.ExpectWithOffset(1, err).NotTo(HaveOccurred())
	return value
}

// seen is the text of each visible element that a selector matches, with single spaces.
func (p *tab) seen(selector string) []string {
	return evaluate[[]string](p, fmt.Sprintf(
		`[...document.querySelectorAll(%q)].filter(e => e.checkVisibility()).map(e => e.innerText.replace(/\s+/g, " ").trim())`, selector))
}

// services names the table's visible rows, from the top.
func (p *tab) services() []string {
	return evaluate[[]string](p, `[...document.querySelectorAll("#ranking summary")].filter(e => e.checkVisibility()).map(e => e.textContent)`)
}

func (p *tab) openAll() {
	evaluate[int](p, `[...document.querySelectorAll("details")].map(d => d.open = true).length`)
}

func width(pixels int64) chromedp.Action[chromedp.Void] { return chromedp.EmulateViewport(pixels, 800) }

func media(kind, scheme string) chromedp.Action[chromedp.Void] {
	return chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		_, err := chromedp.Call(ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
			Media: kind, Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
		})
		return err
	})
}

func noScript() chromedp.Action[chromedp.Void] {
	return chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		_, err := chromedp.Call(ctx, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
		return err
	})
}
