package manifest

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"sync/atomic"

	"go.yaml.in/yaml/v3"
	kyaml "sigs.k8s.io/yaml"
)

// Tree parses a YAML document within the limits, and also returns it as JSON. Its lines count from the document's start.
func (d Document) Tree() (root *yaml.Node, asJSON []byte, err error) {
	if root, asJSON, err = parseYAML(d.Text, d.Line, &d.usage.expansion); err != nil {
		return nil, nil, fmt.Errorf("%s: %w", d.Position, err)
	}
	return root, asJSON, nil
}

// JSON returns a document as JSON.
func (d Document) JSON() ([]byte, error) {
	v, err := d.value()
	return v.json, err
}

func (d Document) value() (v value, err error) {
	v.at = d.Position
	if d.IsJSON {
		v.json = d.Text
	} else if v.json = convertPrinted(d.Text); v.json == nil {
		v.node, v.json, err = d.Tree()
	}
	return v, err
}

func parseYAML(text []byte, firstLine int, expansion *atomic.Int64) (root *yaml.Node, asJSON []byte, err error) {
	if root, err = checkYAML(text, expansion); err == nil {
		asJSON, err = kyaml.YAMLToJSON(text)
	}
	if err != nil {
		return nil, nil, explainYAMLError(err, text, firstLine)
	}
	return root, asJSON, nil
}

// checkYAML looks for what kubectl's converter would accept: text beyond the limits, and text after the first value.
func checkYAML(text []byte, expansion *atomic.Int64) (*yaml.Node, error) {
	if err := CheckSize(text); err != nil {
		return nil, err
	}
	// Directives belong before a line of ---, so these are misplaced. The parser would take quadratic time to say so.
	if bytes.Contains(text, []byte("\n%TAG ")) {
		return nil, errors.New("%TAG must come before a line of ---")
	}
	var document yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	if err := decoder.Decode(&document); err != nil {
		return nil, err
	}
	if err := decoder.Decode(new(yaml.Node)); !errors.Is(err, io.EOF) {
		return nil, cmp.Or(err, errors.New("a second document starts without a line of ---"))
	}
	return document.Content[0], checkNode(document.Content[0], 1, false, expansion)
}

// checkNode follows aliases, and adds the size of all that it reaches through one to expansion.
func checkNode(node *yaml.Node, depth int, aliased bool, expansion *atomic.Int64) error {
	const nodeSize = 8
	node, aliased = Resolve(node), aliased || node.Kind == yaml.AliasNode
	switch {
	case depth > MaxDepth && node.Kind != yaml.ScalarNode:
		return fmt.Errorf("line %d: %w", node.Line, errTooDeep)
	case aliased && expansion.Add(int64(nodeSize+len(node.Value))) > MaxExpansion:
		return errExpansion
	}
	for i, child := range node.Content {
		if key := Resolve(child); node.Kind == yaml.MappingNode && i%2 == 0 && (key.Kind != yaml.ScalarNode || key.Tag == "!!null") {
			return fmt.Errorf("line %d: a key must be plain text", child.Line)
		}
		if err := checkNode(child, depth+1, aliased, expansion); err != nil {
			return err
		}
	}
	return nil
}

// Resolve returns what an alias stands for, and any other node as it is.
func Resolve(node *yaml.Node) *yaml.Node {
	if node != nil && node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

// IsMerge reports whether a key is <<.
func IsMerge(key *yaml.Node) bool { return key.Tag == "!!merge" }

// itemNodes returns the items of a sequence, or those that a List spells out.
func itemNodes(list *yaml.Node) []*yaml.Node {
	if list == nil {
		return nil
	}
	if list.Kind == yaml.SequenceNode {
		return list.Content
	}
	for i := 0; i < len(list.Content); i += 2 {
		if list.Content[i].Value == "items" {
			return Resolve(list.Content[i+1]).Content
		}
	}
	return nil
}

// duplicateKeys returns the keys that a mapping repeats. The conversion to JSON silently keeps the last of each.
func duplicateKeys(node *yaml.Node) []string {
	var duplicates []string
	seen := map[string]bool{}
	for i := 0; node != nil && node.Kind == yaml.MappingNode && i < len(node.Content); i += 2 {
		key := Resolve(node.Content[i])
		if seen[key.Value] {
			duplicates = append(duplicates, key.Value)
		}
		seen[key.Value] = !IsMerge(key)
	}
	return duplicates
}

// duplicatePath returns the path of the first repeated key at any depth, such as .spec.ports, or "".
func duplicatePath(node *yaml.Node) string {
	if keys := duplicateKeys(node); keys != nil {
		return "." + keys[0]
	}
	for i := 0; node != nil && i < len(node.Content); i++ {
		switch path := duplicatePath(Resolve(node.Content[i])); {
		case path == "":
		case node.Kind == yaml.MappingNode:
			return "." + node.Content[i-1].Value + path
		default:
			return fmt.Sprintf("[%d]%s", i, path)
		}
	}
	return ""
}

var lineNumber = regexp.MustCompile(`^line (\d+)`)

// commonMistakes are the usual causes of a syntax error, which the parser's own messages do not name.
var commonMistakes = []struct {
	pattern *regexp.Regexp
	advice  string
}{
	{regexp.MustCompile("(?m)^```"), "remove the Markdown fence"},
	{regexp.MustCompile(`(?m)^ *\t`), "indent with spaces, not tabs"},
	{regexp.MustCompile(`(?m)^\s*//`), "comments start with #, and JSON has none"},
	{regexp.MustCompile("\u00a0"), "the text has a no-break space, as from a web page"},
	{regexp.MustCompile(`(?m)[-,\[] *\*( *[,\]#]|\s*$)`), `a bare * starts an alias: write "*" in quotes`},
	{regexp.MustCompile(`\{\{`), "if this is a template, render it first"},
}

// explainYAMLError counts an error's line from the start of the file, and adds its likely cause.
func explainYAMLError(err error, text []byte, firstLine int) error {
	message := lineNumber.ReplaceAllStringFunc(strings.TrimPrefix(err.Error(), "yaml: "), func(match string) string {
		line, _ := strconv.Atoi(strings.TrimPrefix(match, "line "))
		return "line " + strconv.Itoa(line+firstLine-1)
	})
	if strings.Contains(message, "exceeded max depth") {
		return errTooDeep
	}
	_, isLimit := errors.AsType[limitError](err)
	for _, mistake := range commonMistakes {
		if !isLimit && mistake.pattern.Match(text) {
			return fmt.Errorf("%.300s (%s)", message, mistake.advice)
		}
	}
	return fmt.Errorf("%.300s", message)
}
