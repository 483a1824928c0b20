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
)

// Tree parses a document within the limits, and also returns it as JSON. Its lines count from the document's start.
func (d Document) Tree() (root *yaml.Node, asJSON []byte, err error) {
	text := d.Text
	if d.IsJSON {
		text = []byte(yamlEscapes.Replace(string(text)))
	}
	if root, asJSON, err = parseYAML(text, d.Line, d.expansion); err != nil {
		return nil, nil, fmt.Errorf("%s: %w", d.Position, err)
	}
	if d.IsJSON {
		asJSON = d.Text
	}
	return root, asJSON, nil
}

// yamlEscapes replaces the JSON escapes that the YAML parser lacks, \/ and surrogate pairs, with others of the
// same length. That spoils those strings in the tree, but keeps every position.
var yamlEscapes = strings.NewReplacer(`\\`, `\\`, `\/`, `\\`, `\ud`, `\u0`, `\uD`, `\u0`)

func parseYAML(text []byte, firstLine int, expansion *atomic.Int64) (*yaml.Node, []byte, error) {
	if len(text) > MaxDocument {
		return nil, nil, fmt.Errorf("larger than the limit of %d MiB for one YAML document or List item", MaxDocument>>20)
	}
	root, err := decodeOne(text)
	c := converter{expansion: expansion}
	if err == nil {
		err = c.value(root, 0, false)
	}
	if err != nil {
		return nil, nil, diagnose(err, text, firstLine)
	}
	return root, c.out, nil
}

func decodeOne(text []byte) (*yaml.Node, error) {
	var document yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	if err := decoder.Decode(&document); err != nil {
		return nil, err
	}
	// The parser stops at the end of the first value, and would pass over what follows.
	if err := decoder.Decode(new(yaml.Node)); !errors.Is(err, io.EOF) {
		return nil, cmp.Or(err, errors.New("a second document starts without a line of ---"))
	}
	return document.Content[0], nil
}

var lineNumber = regexp.MustCompile(`^line (\d+)`)

// suspects are the usual causes of a syntax error, which the parser's own messages do not name.
var suspects = []struct {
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

// diagnose counts an error's line from the start of the file, and adds its likely cause.
func diagnose(err error, text []byte, firstLine int) error {
	message := lineNumber.ReplaceAllStringFunc(strings.TrimPrefix(err.Error(), "yaml: "), func(match string) string {
		line, _ := strconv.Atoi(strings.TrimPrefix(match, "line "))
		return "line " + strconv.Itoa(line+firstLine-1)
	})
	if strings.Contains(message, "exceeded max depth") {
		return errTooDeep
	}
	for _, suspect := range suspects {
		if !errors.Is(err, errTooDeep) && !errors.Is(err, errExpansion) && suspect.pattern.Match(text) {
			return fmt.Errorf("%s (%s)", message, suspect.advice)
		}
	}
	return errors.New(message)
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
