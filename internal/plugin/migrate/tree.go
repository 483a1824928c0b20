package migrate

import (
	"bytes"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
	"go.yaml.in/yaml/v3"

	"toporoute.io/toporoute/internal/plugin/manifest"
)

// parseTree returns a document as the tree that the editor works on, and as JSON.
func parseTree(d manifest.Document) (root *yaml.Node, asJSON []byte, err error) {
	if !d.IsJSON {
		return d.Tree()
	}
	root, err = jsonTree(d.Text)
	return root, d.Text, err
}

// jsonTree builds the tree from JSON's tokens, because the YAML parser lacks some of JSON's escapes.
// Every node is on line 1, and its column counts from the start of the text.
func jsonTree(text []byte) (*yaml.Node, error) {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(text), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	parents := []*yaml.Node{{Kind: yaml.DocumentNode}}
	for column, counted := 1, 0; len(parents) > 1 || parents[0].Content == nil; {
		start := len(text) - len(bytes.TrimLeft(text[decoder.InputOffset():], whiteSpace+",:"))
		column, counted = column+utf8.RuneCount(text[counted:start]), start
		token, err := decoder.ReadToken()
		if err != nil {
			return nil, err
		}
		parent, node := parents[len(parents)-1], &yaml.Node{Kind: yaml.ScalarNode, Line: 1, Column: column}
		switch token.Kind() {
		case '}', ']':
			parents = parents[:len(parents)-1]
			continue
		case '{':
			node.Kind, node.Style, parents = yaml.MappingNode, yaml.FlowStyle, append(parents, node)
		case '[':
			node.Kind, node.Style, parents = yaml.SequenceNode, yaml.FlowStyle, append(parents, node)
		case '"':
			node.Value, node.Style = token.String(), yaml.DoubleQuotedStyle
		default:
			node.Value = token.String()
		}
		parent.Content = append(parent.Content, node)
	}
	return parents[0].Content[0], nil
}

// entry is a key and its value in the mapping that spells them out. The zero entry is one that was not found.
type entry struct{ mapping, key, value *yaml.Node }

// lookup follows aliases and merges. The document has passed the limits, so they hold no cycle.
func lookup(mapping *yaml.Node, name string) entry {
	if mapping = manifest.Resolve(mapping); mapping == nil || mapping.Kind == yaml.ScalarNode {
		return entry{}
	}
	merged := mapping.Content
	if mapping.Kind == yaml.MappingNode {
		merged = nil
		for i := 0; i < len(mapping.Content); i += 2 {
			switch key, value := mapping.Content[i], mapping.Content[i+1]; {
			case manifest.IsMerge(key):
				merged = append(merged, value)
			case key.Value == name:
				return entry{mapping, key, value}
			}
		}
	}
	for _, source := range merged {
		if found := lookup(source, name); found.key != nil {
			return found
		}
	}
	return entry{}
}

func isFlow(node *yaml.Node) bool { return node.Style&yaml.FlowStyle != 0 }

// isUnwritten reports whether a value is left out altogether, as in "key:".
func isUnwritten(node *yaml.Node) bool {
	return node.Kind == yaml.ScalarNode && node.Value == "" && node.Style == 0
}
