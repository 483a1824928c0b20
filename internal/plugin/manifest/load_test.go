package manifest_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/conversion"
	"sigs.k8s.io/yaml"

	"toporoute.io/toporoute/internal/demand"
	"toporoute.io/toporoute/internal/plugin/bundle"
	"toporoute.io/toporoute/internal/plugin/manifest"
	"toporoute.io/toporoute/internal/routing"
)

const (
	node    = "apiVersion: v1\nkind: Node\nmetadata:\n  name: a1 # café\n  labels: {rack: r1}\nstatus: {allocatable: {cpu: 3500m}, conditions: [{type: Ready, status: 'True'}]}\n"
	service = "apiVersion: v1\nkind: Service\nmetadata: {name: cart}\nspec:\n  selector: {app: cart}\n  ports: [{port: 80}]\n"
	slice   = "apiVersion: discovery.k8s.io/v1\nkind: EndpointSlice\nmetadata: {name: cart-1, labels: {kubernetes.io/service-name: cart}}\n" +
		"addressType: IPv4\nports: [{port: 80}]\nendpoints: [{addresses: [10.0.0.1]}]\n"
	nearby = "apiVersion: toporoute.io/v1alpha1\nkind: TopologyRoutingPolicy\nmetadata: {name: p}\nspec: {serviceNames: [cart], topologyKeys: ['*']}\n"
)

var (
	documents = []string{node, service, slice, nearby}
	clean     = strings.Join(documents, "---\n")
)

func load(t testing.TB, text string) (routing.Objects, error) {
	files, err := manifest.Read([]string{"-"}, false, strings.NewReader(text))
	if err != nil {
		return routing.Objects{}, err
	}
	contents, err := bundle.Load(t.Context(), manifest.Loader{Namespace: "shop"}, files)
	return contents.Objects, err
}

func mustLoad(t *testing.T, text string) routing.Objects {
	t.Helper()
	objects, err := load(t, text)
	if err != nil {
		t.Fatal(err)
	}
	return objects
}

func asItems(indent string) string {
	var text strings.Builder
	for _, document := range documents {
		text.WriteString(indent + "- " + strings.ReplaceAll(strings.TrimSpace(document), "\n", "\n  "+indent) + "\n# next\n\n")
	}
	return "apiVersion: v1\nitems:\n" + text.String() + "kind: List\nmetadata: {resourceVersion: ''}\n"
}

func savings() map[string]string {
	encode := func(e encoding.Encoding) string {
		text, _ := e.NewEncoder().String(strings.ReplaceAll(clean, "\n", "\r\n"))
		return text
	}
	var values []string
	for _, document := range documents {
		text, _ := yaml.YAMLToJSON([]byte(document))
		values = append(values, string(text))
	}
	list := `{"kind":"List","items":[` + strings.Join(values, ",") + "]}"
	var tabbed bytes.Buffer
	_ = json.Indent(&tabbed, []byte(list), "", "\t")
	return map[string]string{
		"CRLF":                     strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":                       strings.ReplaceAll(clean, "\n", "\r"),
		"no last line break":       strings.TrimSpace(clean),
		"a byte-order mark":        "\ufeff" + clean,
		"joined files with marks":  "\ufeff" + strings.Join(documents, "\ufeff---\n"),
		"UTF-16 from PowerShell":   encode(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
		"UTF-16, big-endian":       encode(unicode.UTF16(unicode.BigEndian, unicode.UseBOM)),
		"empty documents":          "%YAML 1.2\n---\n# one\n---\n\n--- # two\nnull\n---\n{}\n...\n---\n" + clean + "...\n---",
		"other kinds":              clean + "---\n{apiVersion: serving.knative.dev/v1, kind: Service, spec: 1}\n---\n{kind: AllowList, items: 3, a: 1, a: 2}",
		"the same object twice":    clean + "---\n" + service,
		"newer fields":             strings.Replace(clean, "spec:\n", "spec:\n  future: [1]\n", 1),
		"a List":                   asItems(""),
		"an indented List":         asItems("  "),
		"a List with an alias":     strings.NewReplacer("{name: cart}", "{name: &n cart}", "[cart]", "[*n]").Replace(asItems("")),
		"a List with a cut string": strings.Replace(asItems(""), "  kind: Node\n", "  kind: Node\n  note: 'one\n- two'\n", 1),
		"merged keys":              strings.Replace(clean, "spec:\n", "base: &b {selector: {app: x}, ports: [{port: 80}]}\nspec:\n  <<: [*b]\n", 1),
		"a List with merged keys":  strings.Replace(asItems(""), "  spec:\n", "  base: &b {selector: {app: x}}\n  spec:\n    <<: *b\n", 1),
		"a List that repeats a key of another kind": strings.Replace(asItems(""), "items:\n", "items:\n- {kind: Secret, a: 1, a: 2}\n", 1),
		"a replacement character":                   "# \ufffd\n" + clean,
		"JSON files joined with marks":              "\ufeff" + strings.Join(values, "\n\ufeff"),
		"a JSON List":                               list,
		"JSON with 80.0":                            strings.ReplaceAll(list, `"port":80`, `"port":80.0`),
		"JSON with escaped slashes":                 strings.ReplaceAll(list, "/", `\/`),
		"a List in capitals":                        strings.Replace(asItems(""), "kind: List", "kind: LIST", 1),
		"JSON with tabs":                            tabbed.String(),
		"a JSON array":                              "[" + strings.Join(values, ",") + "]",
		"JSON values in a row":                      strings.Join(values, "\n"),
		"JSON between markers":                      "--- " + strings.Join(values, " # one\n---\n"),
		"flow style":                                strings.Replace(list, `"kind":`, "kind: ", 1),
	}
}

// semantic takes nil for empty, and can compare the time in routing.Objects.
var semantic = conversion.EqualitiesOrDie(time.Time.Equal, resource.Quantity.Equal, func(a, b metav1.Time) bool { return a.Equal(&b) })

func TestEveryWayOfSavingGivesTheCleanResult(t *testing.T) {
	wanted := mustLoad(t, clean)
	for name, text := range savings() {
		if got, err := load(t, text); err != nil || !semantic.DeepEqual(got, wanted) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestOtherEncodingsAreRefusedByName(t *testing.T) {
	for name, e := range map[string]encoding.Encoding{
		"UTF-16 with no mark":             unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
		"UTF-16, big-endian with no mark": unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
		"UTF-32":                          utf32.UTF32(utf32.LittleEndian, utf32.UseBOM),
		"UTF-32, big-endian":              utf32.UTF32(utf32.BigEndian, utf32.UseBOM),
		"UTF-32 with no mark":             utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM),
	} {
		for _, text := range []string{clean, "# a comment", savings()["a JSON List"]} {
			encoded, _ := e.NewEncoder().String(text)
			_, err := load(t, encoded)
			if err == nil || !strings.HasPrefix(err.Error(), "standard input: ") || !strings.Contains(err.Error(), "converted to UTF-8") {
				t.Errorf("%s, %.20q: got %v", name, text, err)
			}
		}
	}
}

func TestHandWrittenObjectsGetWhatAServerWouldAdd(t *testing.T) {
	o := mustLoad(t, clean)
	got := fmt.Sprintln(o.Nodes[0].Labels, o.Nodes[0].Status.Allocatable.Cpu(), o.Nodes[0].Status.Conditions[0].Status, o.Services[0].Namespace,
		o.Services[0].Spec.Ports[0].TargetPort.String(), *o.Slices[0].Ports[0].Protocol, routing.IsBuiltIn(o.Slices[0]), o.Policies[0].Spec.Mode)
	if wanted := "map[rack:r1] 3500m True shop 80 TCP true Mirror\n"; got != wanted {
		t.Errorf("got %s", got)
	}
	if routing.IsBuiltIn(mustLoad(t, strings.Replace(clean, "  selector: {app: cart}\n", "", 1)).Slices[0]) {
		t.Error("the slice of a Service with no selector is not the built-in controller's")
	}
	if nodes := mustLoad(t, `{"apiVersion":"v1","kind":"NodeList","items":[{"metadata":{"name":"a1"}}]}`).Nodes; len(nodes) != 1 {
		t.Errorf("a typed List gave %v", nodes)
	}
}

func TestAManifestReplacesAStoredObjectInEitherOrder(t *testing.T) {
	stored := strings.NewReplacer("{name: p}", "{name: p, uid: u, creationTimestamp: '2024-01-01T00:00:00Z', future: 1}", "[cart]", "[old]").
		Replace(nearby) + "status: {future: 1}\n"
	for _, text := range []string{stored + "---\n" + nearby, nearby + "---\n" + stored} {
		got := mustLoad(t, text).Policies
		if len(got) != 1 || got[0].Spec.ServiceNames[0] != "cart" || got[0].CreationTimestamp.Year() != 2024 {
			t.Errorf("got %+v", got)
		}
	}
}

func TestAManifestRelabelsAStoredNode(t *testing.T) {
	stored := strings.Replace(node, "metadata:\n", "metadata:\n  uid: u\n", 1)
	got := mustLoad(t, "{apiVersion: v1, kind: Node, metadata: {name: a1, labels: {rack: r2}}}\n---\n"+stored).Nodes
	if len(got) != 1 || got[0].Labels["rack"] != "r2" || !semantic.DeepEqual(got[0].Status, mustLoad(t, node).Nodes[0].Status) {
		t.Errorf("got %+v", got)
	}
}

func TestALaterMergeWinsAsItDoesForKubectl(t *testing.T) {
	if got := mustLoad(t, service+"  <<: {selector: {app: merged}}\n").Services[0].Spec.Selector["app"]; got != "merged" {
		t.Errorf("got %q", got)
	}
}

func laughs(item string) string {
	text := []byte("kind: Secret\nl0: &l0 {a: b}\n")
	for i := range 30 {
		text = fmt.Appendf(text, "l%d: &l%[1]d "+item+"\n", i+1, i)
	}
	return string(text)
}

func TestAnErrorNamesThePlaceAndTheCause(t *testing.T) {
	for _, c := range []struct{ name, text, wanted string }{
		{"a tab", node + "---\nkind: Service\nspec:\n\ta: b\n", "standard input: document 2 (from line 8): line 10: found character"},
		{"a bare star", strings.Replace(nearby, "'*'", "*", 1), `write "*" in quotes`},
		{"a tab, by name", "a:\n\tb: c\n", "indent with spaces"},
		{"a fence", "```yaml\n" + node + "```\n", "Markdown fence"},
		{"a no-break space", strings.Replace(node, "kind: ", "kind:\u00a0", 1), "no-break space"},
		{"a mistyped kind", strings.Replace(node, "Node", "Node.", 1), "a kind has only letters and digits"},
		{"a template", "kind: Service\nname: {{ .Name }}\n", "render it first"},
		{"text after the object", "  kind: Secret\nkind: Node\n", "document 1"},
		{"joined without a marker", node + service, "put a line of --- between objects"},
		{"a repeated field", service + "  ports: []\n", `Service cart: duplicate field "spec.ports"`},
		{"a repeated field in an item", strings.Replace(asItems(""), "port: 80", "port: 80, port: 81", 1), `item 2: Service cart: duplicate field "spec.ports[0].port"`},
		{"a repeated field in a flow List", "{kind: List, items: [{}, {apiVersion: v1, kind: Node, a: 1, a: 2}]}", `item 2: Node: duplicate field "a"`},
		{"a repeated field in JSON", `{"apiVersion": "v1", "kind": "Service", "spec": {}, "spec": {}}`, `duplicate field "spec"`},
		{"Lists joined without a marker", asItems("") + asItems(""), "put a line of --- between objects"},
		{"items that are no list", "{kind: List, items: 3}", "items: found number, and expected a list"},
		{"YAML that starts like JSON", `{"kind": Secret}`, "line 1: broken JSON: invalid character 'S' at start of value (if this is YAML, write its first key without quotes)"},
		{"JSON with a comma too many", "{\"kind\": \"Secret\",\n}", "broken JSON"},
		{"a misplaced directive", node + "%TAG ! a\n" + service, "%TAG must come before a line of ---"},
		{"JSON with a comment", `{/* a */ "kind": "Secret"}`, "broken JSON"},
		{"a null key", node + "~: 1\n", "line 7: a key must be plain text"},
		{"no kind", "replicas: 3\n", "it has no kind"},
		{"a table", "NAME   STATUS\na1     Ready\n", "kubectl get needs -o yaml"},
		{"a List cut short", strings.Split(asItems(""), "kind: List")[0], "cut short"},
		{"JSON cut short", `{"kind": "List", "items": [`, "document 1"},
		{"a broken second value", "{\"kind\": \"Secret\"}\n{\"kind\" 1}", "document 2: line 2: broken JSON"},
		{"a bad item", strings.Replace(asItems(""), "port: 80", "port: http", 1), "item 2: Service cart: spec.ports.port: found string, and expected a whole number"},
		{"half a port", strings.Replace(service, "80", "80.5", 1), "spec.ports.port: found number 80.5, and expected a whole number"},
		{"a number for a label", strings.Replace(node, "r1", "1", 1), "put it in quotes"},
		{"a word that kubectl reads as false", strings.Replace(node, "r1", "no", 1), "put it in quotes"},
		{"an endless quantity", strings.Replace(node, "3500m", "'1e-999999999'", 1), "is not a quantity"},
		{"no name", "{apiVersion: v1, kind: Node}", "metadata.name is missing"},
		{"a misspelt kind", strings.Replace(nearby, "Policy", "Polcy", 1), "write apiVersion: toporoute.io/v1alpha1 and kind: TopologyRoutingPolicy"},
		{"an old version", strings.Replace(slice, "/v1", "/v1beta1", 1), "write apiVersion: discovery.k8s.io/v1"},
		{"a misspelt policy field", strings.Replace(nearby, "Names", "Name", 1), `unknown field "spec.serviceName" (the fields there are domainKey, mode, `},
		{"no address type", strings.Replace(slice, "addressType: IPv4\n", "", 1), "addressType"},
		{"an address of the other family", strings.Replace(slice, "10.0.0.1", "'fd00::1'", 1), "is not an IPv4 address"},
		{"two different objects", service + "---\n" + strings.Replace(service, "80", "81", 1), "differs from the one in standard input: document 1"},
		{"Latin-1", "a: b\n# caf\xe9\n", "line 2 is not valid UTF-8"},
		{"half a character", "\xff\xfea\x00b", "standard input: document 1 (from line 1): expected a Kubernetes object"},
		{"gzip", "\x1f\x8b\x08\x00\x00", "binary or compressed"},
		{"deep JSON", strings.Repeat("[", 1<<20), "limit of 100 levels"},
		{"deep YAML", "a: " + strings.Repeat("[", 1<<20), "limit of 100 levels"},
		{"slightly deep YAML", "a: " + strings.Repeat("[", 100) + strings.Repeat("]", 100), "limit of 100 levels"},
		{"an alias of itself", "a: &a [*a]", "limit of 100 levels"},
		{"a merge of itself", "a: &a {<<: *a}", "limit of 100 levels"},
		{"aliases that multiply", laughs("[*l%[2]d, *l%[2]d]"), "aliases expand to more than the limit of 16 MiB"},
		{"merges that multiply", laughs("{<<: [*l%[2]d, *l%[2]d]}"), "aliases expand"},
		{"a long text aliased often", "a: &a " + strings.Repeat("x", 1<<20) + "\nb: [" + strings.Repeat("*a,", 17) + "]", "aliases expand"},
		{"a large document", "a: " + strings.Repeat("x", manifest.MaxDocument), "limit of 16 MiB for one YAML document"},
	} {
		if _, err := load(t, c.text); err == nil || !strings.Contains(err.Error(), c.wanted) {
			t.Errorf("%s: got %.300v", c.name, err)
		}
	}
}

func TestAListMayBeLargerThanADocument(t *testing.T) {
	item := "- {kind: Secret, data: " + strings.Repeat("x", 1<<20) + "}\n"
	text := strings.Replace(asItems(""), "items:\n", "items:\n"+strings.Repeat(item, manifest.MaxDocument>>20), 1)
	if !semantic.DeepEqual(mustLoad(t, text), mustLoad(t, clean)) {
		t.Error("the objects differ")
	}
}

func TestFoldersAndTheLimitOnSize(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"a.yaml", "b.JSON", "notes.txt", ".hidden.yaml", "sub/c.yml", ".git/d.yaml"} {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(name), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	for recursive, wanted := range map[bool][]string{false: {"a.yaml", "b.JSON"}, true: {"a.yaml", "b.JSON", "sub/c.yml"}} {
		files, err := manifest.Read([]string{dir}, recursive, nil)
		if err != nil || !slices.EqualFunc(files, wanted, func(f manifest.File, text string) bool { return string(f.Text) == text }) {
			t.Errorf("recursive %t: got %+v, %v", recursive, files, err)
		}
	}
	if err := os.Truncate(filepath.Join(dir, "b.JSON"), manifest.MaxInput); err != nil {
		t.Fatal(err)
	}
	if _, err := manifest.Read([]string{dir}, false, nil); !errors.Is(err, manifest.ErrTooLarge) {
		t.Errorf("two files past the limit gave %v", err)
	}
	if _, err := manifest.ReadBytes("-", strings.NewReader("12345"), 4); !errors.Is(err, manifest.ErrTooLarge) {
		t.Errorf("a stream past the limit gave %v", err)
	}
}

func TestScalarsMeanWhatTheyDoToKubectl(t *testing.T) {
	for _, scalar := range []string{
		"yes", "'yes'", "Off", "!!str on", "TRUE", "~", "", "null", "0x1F", "010", "1_000", "1e3", "20.0", ".5", "2024-01-01", "1:30", "10.0.0.1",
		`"a\tb\"\\\e"`, "|\n  a\n  b", ">-\n  a\n  b", "é",
	} {
		text := []byte("a: " + scalar + "\n")
		_, ours, err := manifest.ParseYAML(text, 1, new(atomic.Int64))
		theirs, _ := yaml.YAMLToJSON(text)
		var got, wanted map[string]any
		if errors.Join(err, json.Unmarshal(ours, &got), json.Unmarshal(theirs, &wanted)) != nil || !reflect.DeepEqual(got, wanted) {
			t.Errorf("%s: got %s, and kubectl %s (%v)", scalar, ours, theirs, err)
		}
	}
}

// FuzzLoad looks for panics, YAML that turns into broken JSON, and Lists that read differently in pieces than whole.
func FuzzLoad(f *testing.F) {
	for _, text := range savings() {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := load(t, text); err != nil && !strings.HasPrefix(err.Error(), "standard input: ") {
			t.Errorf("the error names no file: %v", err)
		}
		documents, _ := manifest.FileOf(text).Documents()
		for _, d := range documents {
			root, asJSON, err := d.Tree()
			if err != nil || d.IsJSON {
				continue
			}
			if !json.Valid(asJSON) {
				t.Fatalf("broken JSON: %s", asJSON)
			}
			l := manifest.Loader{Namespace: "shop"}
			whole, wholeErr := l.LoadWhole(t.Context(), asJSON, root)
			pieces, err := l.LoadInPieces(t.Context(), d)
			if (err == nil) != (wholeErr == nil) || err == nil && !slices.EqualFunc(whole, pieces, func(a, b manifest.Entry) bool { return semantic.DeepEqual(a.Object, b.Object) }) {
				t.Errorf("whole: %v, %v; in pieces: %v, %v", whole, wholeErr, pieces, err)
			}
		}
	})
}

func TestAManifestLeavesACordonUnlessItLiftsIt(t *testing.T) {
	stored := strings.Replace(node, "metadata:\n", "spec: {unschedulable: true}\nmetadata:\n  uid: u\n", 1)
	for spec, wanted := range map[string]bool{"": true, "spec: {unschedulable: false}\n": false} {
		if got := mustLoad(t, stored+"---\n"+node+spec).Nodes[0].Spec.Unschedulable; got != wanted {
			t.Errorf("%q: got %t", spec, got)
		}
	}
}

func TestOnlyAFewFieldsOfAPodAreKept(t *testing.T) {
	const pod = "---\n{apiVersion: v1, kind: Pod, metadata: {name: web, uid: u, labels: {a: b}, annotations: {a: bulk}}, " +
		"spec: {nodeName: a1, containers: [{name: bulk}]}, status: {phase: Running, message: bulk, conditions: [{type: Ready, status: 'True'}]}}\n"
	relabelled := "---\n{apiVersion: v1, kind: Pod, metadata: {name: web, labels: {a: c}}}\n---\n{apiVersion: v1, kind: Pod, metadata: {generateName: x}}\n"
	pods := mustLoad(t, clean+pod+relabelled).Pods
	if len(pods) != 1 || pods[0].Labels["a"] != "c" || pods[0].Spec.NodeName != "a1" || strings.Contains(fmt.Sprint(mustLoad(t, pod).Pods[0]), "bulk") {
		t.Errorf("got %v", pods)
	}
	if ending := mustLoad(t, strings.Replace(pod, "uid: u", "deletionTimestamp: '2024-01-01T00:00:00Z'", 1)); len(ending.Pods) > 0 || ending.Unread[demand.Pods] != nil {
		t.Errorf("got %+v", ending)
	}
	if twice := mustLoad(t, pod+strings.Replace(pod, "a1", "a2", 1)); !strings.Contains(fmt.Sprint(twice.Unread[demand.Pods]), "differs from") {
		t.Errorf("got %+v", twice)
	}
}
