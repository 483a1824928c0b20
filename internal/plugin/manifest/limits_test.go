package manifest_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"toporoute.io/toporoute/internal/plugin/manifest"
)

// TestTinyValuesAreRefusedBeforeParsing tells a refusal from a parse by the memory: a tree takes hundreds of times the text.
func TestTinyValuesAreRefusedBeforeParsing(t *testing.T) {
	many := func(item string) string { return strings.Repeat(item, manifest.MaxValues+1) }
	const jsonService = `{"apiVersion": "v1", "kind": "Service", "spec": {"ports": [`
	for _, c := range []struct {
		name, text string
		wanted     error
	}{
		{"a flow list", "a: [" + many("1,1,") + "]", manifest.ErrTooDense},
		{"a JSON array", `{"a": [` + many("1,1,") + "1]}", manifest.ErrTooDense},
		{"documents that are each within the limit", strings.Repeat("---\n["+strings.Repeat("1,", manifest.MaxValues/2)+"]\n", 4), manifest.ErrTooDense},
		{"a List of empty items", "kind: List\nitems:\n" + many("-\n-\n"), manifest.ErrTooDense},
		{"a flow mapping", "{" + many("abcdefg,") + "}", manifest.ErrTooManyValues},
		{"a block list", "a:\n" + many("- abcde\n"), manifest.ErrTooManyValues},
		{"a block list with Unicode line breaks", "a:\n" + many("-\u2028"), manifest.ErrTooManyValues},
		{"a block mapping", many("abcd: 1\n"), manifest.ErrTooManyValues},
		{"explicit keys", many("? abcde\n"), manifest.ErrTooManyValues},
		{"a List's item", "kind: List\nitems:\n- a: [" + many("abcdefg,") + "]", manifest.ErrTooManyValues},
		{"a Service in JSON", jsonService + many("{},     ")[:manifest.MaxValues*6] + "{}]}}", manifest.ErrTooManyValues},
		{"YAML documents", strings.Repeat("kind: ConfigMap\n---\n", manifest.MaxDocuments+1), manifest.ErrTooManyDocuments},
		{"a List of short items", "kind: AList\nitems:\n" + strings.Repeat("- name: abcdefgh\n", manifest.MaxDocuments), manifest.ErrTooManyDocuments},
		{"a policy", `{"apiVersion": "toporoute.io/v1alpha1", "kind": "TopologyRoutingPolicy", "spec": {"topologyKeys": [` + strings.Repeat("1,", manifest.MaxCustomValues) + "1]}}", manifest.ErrCustomTooLarge},
		{"a profile", `{"apiVersion": "toporoute.io/v1alpha1", "kind": "TrafficProfile", "status": {"pods": [` + strings.Repeat("1,", manifest.MaxCustomValues) + "1]}}", manifest.ErrCustomTooLarge},
		{"Lists in Lists", strings.Repeat(`{"kind": "List", "items": [`, manifest.MaxListDepth+1) + strings.Repeat("]}", manifest.MaxListDepth+1), manifest.ErrListTooDeep},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := load(t, c.text)
		runtime.ReadMemStats(&after)
		if message := fmt.Sprint(err); !strings.HasPrefix(message, "standard input: ") || !strings.HasSuffix(message, c.wanted.Error()) {
			t.Errorf("%s: got %.300v", c.name, err)
		}
		if allocated := after.TotalAlloc - before.TotalAlloc; allocated > uint64(1<<20+40*len(c.text)) {
			t.Errorf("%s: allocated %d bytes for %d of text", c.name, allocated, len(c.text))
		}
	}
}

func TestAListMayHaveMoreValuesThanADocument(t *testing.T) {
	item := "- {kind: Secret, data: '" + strings.Repeat("abcdefg,", manifest.MaxValues/2) + "'}\n"
	if objects := mustLoad(t, strings.Replace(asItems(""), "items:\n", "items:\n"+item+item, 1)); len(objects.Services) != 1 {
		t.Errorf("got %+v", objects)
	}
}
