package plugin

import (
	"cmp"
	"context"
	"fmt"
	"html"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/assess"
	"toporoute.io/toporoute/internal/plugin/explain"
	"toporoute.io/toporoute/test/cluster"
	"toporoute.io/toporoute/test/suite"
)

const docs = "../../docs/"

var (
	// pagesWithExamples share a cluster, so their order matters: roll-out.md applies the policy.
	pagesWithExamples = []string{
		"guides/report.md", "guides/preview.md", "guides/overload.md", "guides/roll-out.md", "guides/diagnose.md", "guides/migrate.md", "guides/back-out.md",
		"guides/drain.md", "guides/standby.md", "guides/site.md",
	}

	consoleBlock = regexp.MustCompile("(?s)```console\n.*?```")
	prompt       = regexp.MustCompile(`(?m)^\$ (.*)$`)
	// varying is what differs between runs: a cluster IP, a date, an age, and the manager's host.
	varying = regexp.MustCompile(`10\.96\.\d+\.\d+|\d{4}-\d\d-\d\d|\S+\s+is\s+renewing|(?m: \d+s$)`)
)

// keep compares a file in docs/ with what it should be, or with -update writes it.
func keep(name, wanted string) {
	GinkgoHelper()
	if *update {
		Expect(os.WriteFile(docs+name, []byte(wanted), 0o600)).To(Succeed())
	}
	words := func(text string) []string { return strings.Fields(varying.ReplaceAllString(text, "")) }
	Expect(words(read(docs+name))).To(BeComparableTo(words(wanted)), "run make plugin-docs")
}

func (s *shop) manualSpecs() {
	BeforeAll(func(ctx context.Context) {
		Expect(s.Install(ctx)).To(Succeed())
		s.manager = suite.Must(s.StartManager(ctx, cluster.ManagerOptions{LeaderElect: true}))
	})

	It("has examples in the pages that are checked, and in no other", func() {
		var found []string
		for _, pattern := range []string{"../*.md", "*.md", "*/*.md"} {
			for _, path := range suite.Must(filepath.Glob(docs + pattern)) {
				if consoleBlock.MatchString(read(path)) {
					found = append(found, strings.TrimPrefix(path, docs))
				}
			}
		}
		Expect(found).To(ConsistOf(append([]string{clusterGuide}, pagesWithExamples...)))
	})

	for _, page := range pagesWithExamples {
		It("shows what the commands of "+page+" really print", func(ctx context.Context) {
			if strings.Contains(read(docs+page), "explain checkout") {
				s.addCheckout(ctx)
			}
			keep(page, consoleBlock.ReplaceAllStringFunc(read(docs+page), func(block string) string { return s.replay(ctx, block) }))
		})
	}

	It("has a true picture of explain", func(ctx context.Context) {
		out := onTerminal(s.admin().command(ctx, "explain", "cart", "-n", "shop"))
		out = out[strings.LastIndex("\r\x1b[K"+out, "\r\x1b[K"):] // What progress wrote, it has erased.
		keep("explain.svg", picture("\x1b[2m$ \x1b[0mkubectl toporoute explain cart -n shop\n"+out))
	})
}

// addCheckout adds a measured Service for one spec. Its profile is written here, so that its figures are the same in every run.
// The routes are the operator's.
func (s *shop) addCheckout(ctx context.Context) {
	GinkgoHelper()
	deploy(ctx, s.Cluster, "checkout", 2, "a1", "a3", "b1", "b3", "c1", "c3")
	DeferCleanup(func(ctx context.Context) {
		s.kubectl(ctx, "delete", "--ignore-not-found", "trp/checkout", "trafficprofile/checkout")
		Eventually(s.kubectl).WithArguments(ctx, "get", "services,endpointslices", "-o", "name").ShouldNot(say("checkout-topology"))
		s.kubectl(ctx, "delete", "service", "checkout")
	})
	suite.Must(s.KubectlWithInput(ctx, limited("checkout", "{}"), "apply", "-f", "-"))
	ours := measured(profile("checkout", 600, 200, 200), 100)
	ours.Status.Ranges = []v1alpha1.ZoneRange{
		{Zone: "a", MinWeight: 57_000, MaxWeight: 63_000}, {Zone: "b", MinWeight: 18_000, MaxWeight: 22_000}, {Zone: "c", MinWeight: 18_000, MaxWeight: 22_000},
	}
	Expect(s.Create(ctx, ours)).To(Succeed())
	Eventually(s.admin().ok).WithArguments(ctx, "explain", "checkout", "-n", "shop").Should(And(say("PREDICTED"), Not(say("Pending"))))

	// Each pod's load is near what its routes give it, with a quarter idle.
	ours.Status.Pods = nil
	for i, e := range ask[explain.Report](ctx, s.admin(), "explain", "checkout", "-n", "shop").Families[0].Endpoints {
		ours.Status.Pods = append(ours.Status.Pods, v1alpha1.PodLoad{Name: e.Pod, LoadPercent: assess.Percent(1+0.75*e.Overload) + int32(i%3) - 1})
	}
	slices.SortStableFunc(ours.Status.Pods, func(a, b v1alpha1.PodLoad) int { return cmp.Compare(b.LoadPercent, a.LoadPercent) })
	ours.Status.OverloadPercent = new(ours.Status.Pods[0].LoadPercent - 100)
	Expect(s.Client.Update(ctx, ours)).To(Succeed())
}

// replay runs the commands of a console block, and returns the block with their real output.
func (s *shop) replay(ctx context.Context, block string) string {
	GinkgoHelper()
	commands := prompt.FindAllStringSubmatch(block, -1)
	Expect(commands).NotTo(BeEmpty(), "no command in %s", block)
	session := []byte("```console\n")
	for _, line := range commands {
		cmd := s.Command(ctx, "sh", "-c", line[1])
		cmd.Dir = "testdata"
		out, err := cmd.CombinedOutput()
		Expect(err).NotTo(HaveOccurred(), "%s\n%s", line[0], out)
		session = fmt.Appendf(session, "%s\n%s", line[0], out)
	}
	return string(session) + "```"
}

var (
	// piece is a colour change, a run of a bar, a part of the tree, or words.
	piece  = regexp.MustCompile(`\x1b\[([0-9;]*)m|█+|░+|[│├└─]| +|[^\x1b█░│├└─ ]+(?: [^\x1b█░│├└─ ]+)*`)
	colour = map[string]string{"0": "#d0d7de", "1": "#ffffff", "2": "#8b949e", "31": "#ff7b72", "32": "#56d364", "33": "#e3b341", "1;36": "#56d4dd"}
)

// picture draws a terminal. Bars and branches are shapes, and words are set on a grid, so that any font will do.
func picture(screen string) string {
	const cell, row, margin = 9, 20, 18
	var shapes strings.Builder
	lines, width := strings.Split(strings.TrimSuffix(screen, "\n"), "\n"), 0
	for i, line := range lines {
		x, y, style := margin, margin+i*row, "0"
		for _, match := range piece.FindAllStringSubmatch(line, -1) {
			text, length := match[0], cell*utf8.RuneCountInString(match[0])
			branch, isBranch := map[string]string{"│": "m4 0v20", "├": "m4 0v20m0-10h5", "└": "m4 0v10h5", "─": "m0 10h9"}[text]
			switch {
			case text[0] == '\x1b':
				style, length = match[1], 0
			case text[0] == ' ':
			case isBranch:
				fmt.Fprintf(&shapes, `<path d="M%d %d%s" fill="none" stroke="#57606a"/>`+"\n", x, y, branch)
			case strings.HasPrefix(text, "█"):
				fmt.Fprintf(&shapes, `<rect x="%d" y="%d" width="%d" height="12" fill="%s"/>`+"\n", x, y+4, length, colour[style])
			case strings.HasPrefix(text, "░"):
				fmt.Fprintf(&shapes, `<rect x="%d" y="%d" width="%d" height="12" fill="#30363d"/>`+"\n", x, y+4, length)
			default:
				weight := map[bool]string{true: ` font-weight="bold"`}[style[0] == '1']
				fmt.Fprintf(&shapes, `<text x="%d" y="%d" textLength="%d" fill="%s"%s>%s</text>`+"\n", x, y+15, length, colour[style], weight, html.EscapeString(text))
			}
			x += length
		}
		width = max(width, x+margin)
	}
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" role="img" font-size="15"`+
		` font-family="ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace">`+"\n"+
		"<title>The output of kubectl toporoute explain</title>\n"+`<rect width="100%%" height="100%%" rx="8" fill="#0d1117"/>`+"\n%s</svg>\n",
		width, 2*margin+len(lines)*row, shapes.String())
}
