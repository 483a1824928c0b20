package migrate

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"toporoute.io/toporoute/internal/plugin/manifest"
)

// allocatedBy stands for the cost of a migration, as it does not depend on the machine.
func allocatedBy(text string) (result *Result, allocated int, err error) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	result, err = run(text)
	runtime.ReadMemStats(&after)
	return result, int(after.TotalAlloc - before.TotalAlloc), err
}

func TestTinyValuesAreRefusedBeforeParsing(t *testing.T) {
	service := expand("HEAD\nmetadata: {name: a}\nspec:\n  BODY\n  LIST\n")
	many := func(item string) string { return strings.Repeat(item, manifest.MaxValues) }
	for _, c := range []struct{ name, text, wanted string }{
		{"a flow list of 15 MB", "[" + strings.Repeat("1,", 7_500_000) + "1]", "one for every 8 bytes"},
		{"a flow list in a Service", service + "a: [" + many("1,") + "]", "limit of 1000000 values"},
		{"a flow mapping in a Service", service + "a: {" + many("a,") + "}", "limit of 1000000 values"},
		{"a block list in a Service", service + "a:\n" + many("- 1\n"), "limit of 1000000 values"},
		{"an array in a JSON Service", `{"kind": "Service", "spec": {"topologyKeys": [` + many("1,") + "1]}}", "limit of 1000000 values"},
		{"documents", strings.Repeat("kind: ConfigMap\n---\n", manifest.MaxDocuments) + service, "limit of 100000 documents"},
		{"a long Service", service + "a: " + strings.Repeat("x", manifest.MaxDocument), "limit of 16 MiB"},
	} {
		_, allocated, err := allocatedBy(c.text)
		if message := fmt.Sprint(err); !strings.HasPrefix(message, "in.yaml: ") || !strings.Contains(message, c.wanted) {
			t.Errorf("%s: got %.300v", c.name, err)
		}
		if allocated > 40*len(c.text) {
			t.Errorf("%s: allocated %d bytes for %d of text", c.name, allocated, len(c.text))
		}
	}
}

func TestALargeDocumentWithoutTheFieldIsPassedOnUnparsed(t *testing.T) {
	text := "a:\n" + strings.Repeat("- abcdef\n", manifest.MaxValues+1)
	if result, allocated, err := allocatedBy(text); err != nil || string(result.Text) != text || allocated > 10*len(text) {
		t.Errorf("allocated %d bytes for %d of text: %v", allocated, len(text), err)
	}
}

func TestCostGrowsInProportionToTheText(t *testing.T) {
	for name, generate := range map[string]func(n int) string{
		"Services on one line": func(n int) string {
			return "items: [" + strings.Repeat("{HEAD, metadata: {name: é}, spec: {BODY, LIST}}, ", n) + "]"
		},
		"Services that share a list with many comments": func(n int) string {
			return "items:\n- {HEAD, spec: &s {topologyKeys: [\n" + strings.Repeat("# comment\n", 10*n) + " ]}}\n" + strings.Repeat("- {HEAD, spec: *s}\n", n)
		},
		"many comments under a wide indent": func(n int) string {
			return "HEAD\nspec:\n" + strings.Repeat(" ", 10*n) + "topologyKeys: [\n" + strings.Repeat("#\n", 10*n) + " ]\n"
		},
	} {
		_, small, smallErr := allocatedBy(expand(generate(100)))
		_, large, largeErr := allocatedBy(expand(generate(800)))
		if smallErr != nil || largeErr != nil || large > 16*small {
			t.Errorf("%s: 8 times the text took %d bytes against %d (%v, %v)", name, large, small, smallErr, largeErr)
		}
	}
}
