package topology

import (
	"maps"
	"slices"

	"toporoute.io/toporoute/api/v1alpha1"
)

// Value is a label value's position in a Column. Values follow the order of their text.
type Value int32

// NoValue stands for a missing or empty label, which matches nothing.
const NoValue Value = -1

// Column groups a cluster's nodes by their value of one label key.
type Column struct {
	texts  []string
	byText map[string]Value
	values []Value
	nodes  Buckets[NodeID]
	shared []Value
}

func newColumn(nodes []Node, key string) *Column {
	text := func(node *Node) string {
		if key == v1alpha1.AnyKey {
			return key
		}
		return node.Labels[key]
	}
	c := &Column{byText: map[string]Value{}, values: make([]Value, len(nodes))}
	for i := range nodes {
		c.byText[text(&nodes[i])] = NoValue
	}
	if key == v1alpha1.AnyKey {
		c.byText[key] = NoValue // Also with no nodes, "*" matches every endpoint.
	}
	delete(c.byText, "")
	c.texts = slices.Sorted(maps.Keys(c.byText))
	for i, t := range c.texts {
		c.byText[t] = Value(i)
	}
	for i := range nodes {
		c.values[i] = c.Find(text(&nodes[i]))
	}
	c.nodes = bucketByValue[NodeID](c.values, len(c.texts))
	return c
}

func (c *Column) findShared(zones *Column) {
	c.shared = make([]Value, zones.Len())
	for zone := range c.shared {
		nodes := zones.Nodes(Value(zone))
		first := c.values[nodes[0]]
		if slices.ContainsFunc(nodes, func(n NodeID) bool { return c.values[n] != first }) {
			first = NoValue
		}
		c.shared[zone] = first
	}
}

// Len counts the distinct values.
func (c *Column) Len() int { return len(c.texts) }

// isUniform reports whether every node has the same value, as in a cluster of one region.
func (c *Column) isUniform() bool { return c.Len() == 1 && len(c.Nodes(0)) == len(c.values) }

// Of returns a node's value, or NoValue.
func (c *Column) Of(node NodeID) Value { return c.values[node] }

// Text returns a value as the label spells it, or "" for NoValue.
func (c *Column) Text(value Value) string {
	if value == NoValue {
		return ""
	}
	return c.texts[value]
}

// Find returns the value spelt text, or NoValue if no node has it.
func (c *Column) Find(text string) Value {
	if value, ok := c.byText[text]; ok {
		return value
	}
	return NoValue
}

// Nodes lists the nodes that have value. Callers must not change it.
func (c *Column) Nodes(value Value) []NodeID { return c.nodes.At(int(value)) }

// SharedIn returns the value that every node of zone has, or NoValue.
func (c *Column) SharedIn(zone Value) Value { return c.shared[zone] }
