package manifest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"sync/atomic"

	"go.yaml.in/yaml/v3"
)

// converter writes a YAML tree as JSON. Libraries that do so cannot bound depth or what aliases expand to.
type converter struct {
	out       []byte
	expansion *atomic.Int64
}

func (c *converter) visit(node *yaml.Node, depth int, aliased bool) error {
	const overhead = 8
	switch {
	case depth > MaxDepth:
		return fmt.Errorf("line %d: %w", node.Line, errTooDeep)
	case aliased && c.expansion.Add(int64(len(node.Value)+overhead)) > MaxExpansion:
		return errExpansion
	}
	return nil
}

func (c *converter) value(node *yaml.Node, depth int, aliased bool) error {
	if node.Kind == yaml.AliasNode {
		node, aliased = node.Alias, true
	}
	if node.Kind != yaml.ScalarNode {
		depth++
	}
	if err := c.visit(node, depth, aliased); err != nil {
		return err
	}
	switch node.Kind {
	case yaml.MappingNode:
		c.out = append(c.out, '{')
		err := c.entries(node, depth, aliased, nil)
		c.close('}')
		return err
	case yaml.SequenceNode:
		c.out = append(c.out, '[')
		for _, item := range node.Content {
			if err := c.value(item, depth, aliased); err != nil {
				return err
			}
			c.out = append(c.out, ',')
		}
		c.close(']')
	default:
		c.scalar(node)
	}
	return nil
}

func (c *converter) close(bracket byte) {
	c.out = append(bytes.TrimSuffix(c.out, []byte(",")), bracket)
}

// entries writes a mapping's own keys, then those that it merges with <<. taken is nil unless node is itself merged.
// A repeated key is written twice, for the JSON decoder to refuse where it matters.
func (c *converter) entries(node *yaml.Node, depth int, aliased bool, taken map[string]bool) error {
	var merges []*yaml.Node
	for i := 0; i < len(node.Content); i += 2 {
		key, value := Resolve(node.Content[i]), node.Content[i+1]
		if err := c.visit(key, depth, aliased || key != node.Content[i]); err != nil {
			return err
		}
		switch {
		case key.Kind != yaml.ScalarNode:
			return fmt.Errorf("line %d: a key must be plain text", key.Line)
		case IsMerge(key):
			merges = append(merges, value)
		case !taken[key.Value]:
			c.out = append(appendString(c.out, key.Value), ':')
			if err := c.value(value, depth, aliased); err != nil {
				return err
			}
			c.out = append(c.out, ',')
		}
	}
	if merges != nil && taken == nil {
		taken = map[string]bool{}
	}
	for i := 0; taken != nil && i < len(node.Content); i += 2 {
		taken[Resolve(node.Content[i]).Value] = true
	}
	for _, merge := range merges {
		if err := c.merge(merge, depth+1, taken); err != nil {
			return err
		}
	}
	return nil
}

func (c *converter) merge(node *yaml.Node, depth int, taken map[string]bool) error {
	if err := c.visit(node, depth, true); err != nil {
		return err
	}
	switch node = Resolve(node); node.Kind {
	case yaml.MappingNode:
		return c.entries(node, depth, true, taken)
	case yaml.SequenceNode:
		for _, item := range node.Content {
			if err := c.merge(item, depth+1, taken); err != nil {
				return err
			}
		}
		return nil
	default:
		return fmt.Errorf("line %d: << must merge a mapping", node.Line)
	}
}

// oldBooleans are the words that kubectl, which reads YAML 1.1, takes for true and false.
var oldBooleans = map[string]bool{
	"y": true, "Y": true, "yes": true, "Yes": true, "YES": true, "on": true, "On": true, "ON": true,
	"n": false, "N": false, "no": false, "No": false, "NO": false, "off": false, "Off": false, "OFF": false,
}

func (c *converter) scalar(node *yaml.Node) {
	truth, isOldBoolean := oldBooleans[node.Value]
	var whole int64
	var number float64
	switch tag := node.ShortTag(); {
	case tag == "!!null":
		c.out = append(c.out, "null"...)
	case isOldBoolean && node.Style == 0, tag == "!!bool" && node.Decode(&truth) == nil:
		c.out = strconv.AppendBool(c.out, truth)
	case tag == "!!int" && node.Decode(&whole) == nil:
		c.out = strconv.AppendInt(c.out, whole, 10)
	case (tag == "!!int" || tag == "!!float") && node.Decode(&number) == nil:
		encoded, err := json.Marshal(number)
		if err != nil { // JSON has no infinity.
			encoded = appendString(nil, node.Value)
		}
		c.out = append(c.out, encoded...)
	default:
		c.out = appendString(c.out, node.Value)
	}
}

func appendString(out []byte, text string) []byte {
	if strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r == '"' || r == '\\' }) {
		encoded, _ := json.Marshal(text) // A string always encodes.
		return append(out, encoded...)
	}
	return append(append(append(out, '"'), text...), '"')
}
