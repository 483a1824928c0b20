package plugin

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
	"golang.org/x/text/encoding/unicode"
	"sigs.k8s.io/yaml"

	"toporoute.io/toporoute/internal/plugin/plan"
	"toporoute.io/toporoute/test/cluster"
	"toporoute.io/toporoute/test/suite"
)

var _ = Describe("With no cluster", Label("offline"), func() {
	shop := []string{"-f", "cluster.yaml", "-f", "policy.yaml"}
	with := func(args ...string) []string { return slices.Concat(args, shop) }
	whole := func() string { return read("testdata/cluster.yaml") + "---\n" + read("testdata/policy.yaml") }

	It("plan --objects prints the same bytes however the input is ordered, saved or given", func(ctx context.Context) {
		objects := []string{"plan", "--objects", "-o", "json"}
		clean := offline().ok(ctx, with(objects...)...)
		Expect(decode[objectList](clean).names()).To(Equal([]string{"Service cart", "Service cart-topology", "EndpointSlice cart-topology-ipv4-0"}))

		documents := strings.Split(whole(), "---\n")
		slices.Reverse(documents)
		var items []string
		for _, document := range documents {
			items = append(items, string(suite.Must(yaml.YAMLToJSON([]byte(document)))))
		}
		powerShell := suite.Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(whole(), "\n", "\r\n")))
		for _, text := range []string{
			strings.Join(documents, "---\n"), powerShell, `{"apiVersion":"v1","kind":"List","items":[` + strings.Join(items, ",") + "]}",
		} {
			Expect(offline().typing(text).ok(ctx, append(objects, "-f", "-")...)).To(Equal(clean))
			Expect(offline().ok(ctx, append(objects, "-f", filepath.Dir(file("saved.yaml", text)))...)).To(Equal(clean))
		}
	})

	It("plan finds nothing to change in what it printed", func(ctx context.Context) {
		printed := offline().ok(ctx, with("plan", "--objects")...)
		others := slices.DeleteFunc(strings.Split(whole(), "---\n"), func(d string) bool { return strings.Contains(d, "{name: cart, ") })
		Expect(offline().typing(printed+"---\n"+strings.Join(others, "---\n")).ok(ctx, "plan", "-f", "-")).To(say("0 objects would change"))
	})

	It("plan --objects says on standard error why the List is empty", func(ctx context.Context) {
		r := offline().typing(strings.Replace(whole(), "[cart]", "[crat]", 1)).run(ctx, "plan", "--objects", "-o", "json", "-f", "-")
		Expect(decode[objectList](r.Stdout).Items).To(BeEmpty())
		Expect(r).To(And(HaveField("Status", 0), HaveField("Stderr", say("policy nearby names crat"))))
	})

	It("plan assumes 1.34 unless told otherwise", func(ctx context.Context) {
		Expect(offline().ok(ctx, with("plan", "--objects")...)).To(And(say("forNodes"), say("PreferSameZone")))
		Expect(offline().ok(ctx, with("plan", "--objects", "--kubernetes-version", "1.32")...)).To(And(Not(say("forNodes")), say("PreferClose")))
	})

	It("plan -A ranks Services by what could be saved", func(ctx context.Context) {
		ranked := ask[plan.Report](ctx, offline(), "plan", "-A", "-f", "cluster.yaml").Services
		Expect(ranked).To(HaveExactElements(HaveField("Name", "cart"), HaveField("Name", "search"), HaveField("Name", "prices")))
		Expect(*ranked[0].Now[0].CrossZone).To(BeNumerically("~", 1-(4.0*2+3*2+3*1)/(10*5)))
	})

	It("plan warns of an empty file, as a failed export leaves", func(ctx context.Context) {
		Expect(offline().run(ctx, "plan", "-f", "cluster.yaml", "-f", file("none.yaml", "\n"))).
			To(And(HaveField("Status", 0), HaveField("Stderr", say("none.yaml is empty"))))
	})

	It("migrate takes a Service with no namespace to be in that of -n", func(ctx context.Context) {
		Expect(offline().ok(ctx, "migrate", "-f", "old.yaml", "-n", "toporoute-system")).To(And(say("mode: Mirror"), Not(say("namespace"))))
		Expect(offline().ok(ctx, "migrate", "-f", "old.yaml", "-n", "toporoute-system", "--operator-namespace", "ops")).To(say("mode: InPlace"))
	})

	It("migrate writes UTF-8, and says so of a file that was not", func(ctx context.Context) {
		text := read("testdata/old.yaml") + "# café\n"
		clean := offline().typing(text).run(ctx, "migrate", "-f", "-")
		Expect(clean).To(And(HaveField("Stdout", HaveSuffix("# café\n")), HaveField("Stderr", Not(say("converted")))))
		for _, saved := range []string{"\ufeff" + text, suite.Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text))} {
			Expect(offline().run(ctx, "migrate", "-f", file("saved.yaml", saved))).
				To(And(HaveField("Stdout", clean.Stdout), HaveField("Stderr", say("saved.yaml was converted: the output is UTF-8"))))
		}
	})

	DescribeTable("every command that reads files refuses by name", func(ctx context.Context, text, cause string) {
		path := file("odd.yaml", text)
		for _, command := range [][]string{{"plan"}, {"explain", "cart"}, {"migrate"}} {
			Expect(offline().fails(ctx, append(command, "-f", path)...)).To(And(ContainSubstring(path+": "), ContainSubstring(cause)))
		}
	},
		Entry("UTF-16 with no mark", "a\x00:\x00 \x001\x00", "converted to UTF-8"),
		Entry("UTF-32", "\xff\xfe\x00\x00a\x00\x00\x00", "converted to UTF-8"),
		Entry("Latin-1", "a: 1\n# caf\xe9\n", "line 2 is not valid UTF-8"),
		Entry("millions of tiny values", "["+strings.Repeat("1,", 2_000_000)+"1]", "limit of 1000000 values"),
	)

	DescribeTable("an error names its cause", func(ctx context.Context, stdin, commandLine, cause string) {
		Expect(offline().typing(stdin).fails(ctx, strings.Fields(commandLine)...)).To(ContainSubstring(cause))
	},
		Entry("a missing file", "", "plan -f old.yaml.missing", "old.yaml.missing: no such file"),
		Entry("Services alone", "{apiVersion: v1, kind: Service, metadata: {name: a}}", "plan -f - -f policy.yaml", "standard input, policy.yaml: found no Nodes"),
		Entry("nothing of ours", "{apiVersion: v1, kind: Secret}", "plan -f -", "found no TopologyRoutingPolicy"),
		Entry("a misspelt field", "kind: Secret\n---\napiVersion: toporoute.io/v1alpha1\nkind: TopologyRoutingPolicy\nmetadata: {name: p}\nspec: {mod: Native}",
			"plan -f cluster.yaml -f -", `standard input: document 2 (from line 3): TopologyRoutingPolicy p: unknown field "spec.mod"`),
		Entry("a Service that needs migrating", "", "plan -f cluster.yaml -f old.yaml", "through kubectl toporoute migrate"),
		Entry("an empty namespace", "", "plan -f cluster.yaml -n other", `no Service in namespace "other"`),
		Entry("a limit out of range", "", "plan -f cluster.yaml --sweep=2000", "each from 0 to 1000"),
		Entry("an unknown format", "", "plan -o wide", "write json or yaml"),
		Entry("an unknown Service", "", "explain basket -f cluster.yaml", `no Service "basket"`),
		Entry("an unknown node", "", "explain cart --node z9 -f cluster.yaml", `no node "z9"`),
		Entry("no Service named", "", "release", "name one Service, or give --all"),
		Entry("an unknown command", "", "explian", "explain"),
		Entry("a list that refuses traffic", "{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {ports: [{port: 80}], topologyKeys: [example.com/site]}}",
			"migrate -f old.yaml -f -", "hints cannot refuse traffic"),
	)

	It("colours only a terminal that wants it", func(ctx context.Context) {
		args := with("explain", "prices")
		Expect(offline().ok(ctx, args...)).NotTo(ContainSubstring("\x1b"))
		Expect(onTerminal(offline().command(ctx, args...))).To(ContainSubstring("\x1b[32mexact"))
		plain := offline().command(ctx, args...)
		plain.Env = append(plain.Env, "NO_COLOR=1")
		Expect(onTerminal(plain)).NotTo(MatchRegexp("\x1b\\[[0-9;]+m"))
	})

	It("shows progress on a terminal while a read takes long", func(ctx context.Context) {
		cmd := offline().command(ctx, "plan", "-f", "/dev/stdin")
		reader, writer, err := os.Pipe()
		Expect(err).NotTo(HaveOccurred())
		defer reader.Close()
		cmd.Stdin = reader
		seen := gbytes.NewBuffer()
		go func() {
			defer GinkgoRecover()
			defer writer.Close()
			Eventually(seen).Should(gbytes.Say("Reading"))
			suite.Must(writer.WriteString(whole()))
		}()
		Expect(watchTerminal(cmd, seen)).To(MatchRegexp(`(?s)Reading /dev/stdin….*\r\x1b\[K\S*3 objects would change.*shop/cart`))
	})

	It("keeps control characters in a file from the terminal", func(ctx context.Context) {
		const odd = `"x\e]0;title\a\x9b\u202e"`
		dump := strings.NewReplacer("name: prices-2}", "name: "+odd+"}", "{app: cart}", "{app: "+odd+"}").Replace(whole())
		for _, args := range [][]string{{"explain", "prices"}, {"explain", "prices", "-o", "json"}, {"plan", "--objects", "-o", "json"}, {"plan", "--objects"}} {
			Expect(offline().typing(dump).ok(ctx, append(args, "-f", "-")...)).To(And(say("title"), Not(MatchRegexp("[\x1b\a\u009b\u202e]"))))
		}
		broken := "{apiVersion: v1, kind: Service, metadata: {name: " + odd + "}}"
		Expect(offline().typing(broken).fails(ctx, "plan", "-f", "-")).To(ContainSubstring(`x\x1b]0;title\a\u009b\u202e`))
	})

	It("completes under the name that kubectl looks for", func(ctx context.Context) {
		cmd := offline().command(ctx, "exp")
		cmd.Args[0] = "kubectl_complete-toporoute"
		Expect(cluster.Output(cmd)).To(HavePrefix("explain\t"))
	})

	It("has examples in the help of every command", func(ctx context.Context) {
		for _, command := range []string{"explain", "plan", "migrate", "doctor", "release"} {
			Expect(offline().ok(ctx, command, "--help")).To(MatchRegexp(`(?s)Examples:.*kubectl toporoute ` + command))
		}
	})
})
