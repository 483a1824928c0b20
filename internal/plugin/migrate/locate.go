package migrate

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"toporoute.io/toporoute/internal/plugin/manifest"
)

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

// source finds nodes in the text that they were parsed from. The parser gives only the line and column of each start.
type source struct {
	text  []byte
	lines []line
}

type line struct {
	start int
	ascii bool
}

// lineBreaks is all that the parser counts as one, even inside quotes.
const lineBreaks = "\n\u0085\u2028\u2029"

func newSource(text []byte) source {
	s := source{text: text}
	for start := 0; start < len(text); {
		content := text[start:]
		if i := bytes.IndexAny(content, lineBreaks); i >= 0 {
			_, size := utf8.DecodeRune(content[i:])
			content = content[:i+size]
		}
		s.lines = append(s.lines, line{start, utf8.RuneCount(content) == len(content)})
		start += len(content)
	}
	return s
}

func (s source) start(node *yaml.Node) int {
	if node.Line < 1 || node.Line > len(s.lines) {
		return len(s.text)
	}
	l := s.lines[node.Line-1]
	if l.ascii {
		return min(l.start+node.Column-1, len(s.text))
	}
	offset := l.start
	for range node.Column - 1 {
		_, size := utf8.DecodeRune(s.text[offset:])
		offset += size
	}
	return offset
}

// end returns the offset just after a node, or -1 for a scalar that runs over lines without double quotes.
func (s source) end(node *yaml.Node) int {
	start := s.start(node)
	switch last := len(node.Content) - 1; {
	case node.Kind == yaml.AliasNode:
		return min(start+len("*"+node.Value), len(s.text))
	case node.Kind == yaml.ScalarNode:
		return s.scalarEnd(node, start)
	case last >= 0:
		if start = s.end(node.Content[last]); start < 0 || !isFlow(node) {
			return start
		}
	}
	return s.after(start, "]}")
}

func (s source) scalarEnd(node *yaml.Node, start int) int {
	if node.Anchor != "" {
		start = min(start+len("&"+node.Anchor), len(s.text))
	}
	written := node.Value
	switch node.Style &^ yaml.TaggedStyle {
	case yaml.DoubleQuotedStyle:
		return s.quotedEnd(start)
	case yaml.SingleQuotedStyle:
		written = "'" + written + "'"
	case yaml.LiteralStyle, yaml.FoldedStyle:
		return -1
	default:
	}
	if i := bytes.Index(s.text[start:s.lineEnd(start)], []byte(written)); i >= 0 {
		return start + i + len(written)
	}
	return -1
}

// quotedEnd looks for the closing quote, since escapes make the text differ from the value.
func (s source) quotedEnd(start int) int {
	for i := s.after(start, `"`); i >= 0 && i < len(s.text); i++ {
		switch s.text[i] {
		case '\\':
			i++
		case '"':
			return i + 1
		}
	}
	return -1
}

// after returns the offset after the next of some characters outside comments, or -1.
func (s source) after(offset int, characters string) int {
	for ; offset >= 0 && offset < len(s.text); offset++ {
		if s.text[offset] == '#' {
			offset = s.lineEnd(offset)
		} else if strings.IndexByte(characters, s.text[offset]) >= 0 {
			return offset + 1
		}
	}
	return -1
}

func (s source) lineStart(offset int) int { return bytes.LastIndexByte(s.text[:offset], '\n') + 1 }

// lineEnd returns where the line's break starts.
func (s source) lineEnd(offset int) int {
	i := bytes.IndexByte(s.text[offset:], '\n')
	switch {
	case i < 0:
		return len(s.text)
	case i > 0 && s.text[offset+i-1] == '\r':
		return offset + i - 1
	}
	return offset + i
}

func (s source) nextLine(offset int) int {
	_, rest, _ := bytes.Cut(s.text[offset:], []byte("\n"))
	return len(s.text) - len(rest)
}

// indent returns the white space before a node, and whether nothing else comes before it on its line.
func (s source) indent(node *yaml.Node) (indent string, first bool) {
	start := s.start(node)
	before := s.text[s.lineStart(start):start]
	if len(bytes.TrimLeft(before, " \t")) == 0 {
		return string(before), true
	}
	const widest = 800 // A whole List may be on one line.
	return strings.Repeat(" ", min(node.Column-1, widest)), false
}

// comments returns those between two offsets. No label key has a #.
func (s source) comments(from, to int) []string {
	var found []string
	for content := range bytes.Lines(s.text[from:to]) {
		if i := bytes.IndexByte(content, '#'); i >= 0 {
			found = append(found, string(bytes.TrimRight(content[i:], "\r\n")))
		}
	}
	return found
}
