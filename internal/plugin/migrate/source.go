package migrate

import (
	"bytes"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

const whiteSpace = " \t\r\n"

// source finds nodes in the text that they were parsed from. The parser gives only the line and column of each start.
// A whole List may be on one line, so no method may scan a line from end to end.
type source struct {
	text []byte
	// runeOffsets has the offset of each character, since columns count characters.
	runeOffsets []int32
	// firstRunes has, for each of the parser's lines, the index of its first character.
	firstRunes []int32
	// lineFeeds has the offset of each \n.
	lineFeeds []int32
}

func newSource(text []byte) source {
	s := source{text: text, runeOffsets: make([]int32, 0, len(text)), firstRunes: []int32{0}}
	for offset, r := range string(text) {
		s.runeOffsets = append(s.runeOffsets, int32(offset))
		switch r {
		case '\n':
			s.lineFeeds = append(s.lineFeeds, int32(offset))
			fallthrough
		case '\u0085', '\u2028', '\u2029': // The parser counts these as line breaks too, even inside quotes.
			s.firstRunes = append(s.firstRunes, int32(len(s.runeOffsets)))
		}
	}
	return s
}

func (s source) start(node *yaml.Node) int {
	if node.Line >= 1 && node.Line <= len(s.firstRunes) {
		if i := int(s.firstRunes[node.Line-1]) + node.Column - 1; i < len(s.runeOffsets) {
			return int(s.runeOffsets[i])
		}
	}
	return len(s.text)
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
	const maxTagLength = 256 // Only a tag and spaces can come before the value.
	if i := bytes.Index(s.text[start:min(s.lineEnd(start), start+maxTagLength+len(written))], []byte(written)); i >= 0 {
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

// line returns the start of the line that holds offset, and the start of the next.
func (s source) line(offset int) (start, next int) {
	i, _ := slices.BinarySearch(s.lineFeeds, int32(offset))
	start, next = 0, len(s.text)
	if i > 0 {
		start = int(s.lineFeeds[i-1]) + 1
	}
	if i < len(s.lineFeeds) {
		next = int(s.lineFeeds[i]) + 1
	}
	return start, next
}

// lineEnd returns where the line's break starts.
func (s source) lineEnd(offset int) int {
	_, next := s.line(offset)
	return offset + len(bytes.TrimSuffix(bytes.TrimSuffix(s.text[offset:next], []byte("\n")), []byte("\r")))
}

// indent returns the white space before a node, and whether nothing else comes before it on its line.
func (s source) indent(node *yaml.Node) (indent string, first bool) {
	start := s.start(node)
	lineStart, _ := s.line(start)
	if before := s.text[lineStart:start]; len(bytes.TrimRight(before, " \t")) == 0 {
		return string(before), true
	}
	const maxIndent = 800
	return strings.Repeat(" ", min(node.Column-1, maxIndent)), false
}

// comments returns the comments between two offsets. It takes every # for one, since no label key has a #.
func (s source) comments(from, to int) []string {
	var found []string
	for content := range bytes.Lines(s.text[from:to]) {
		if i := bytes.IndexByte(content, '#'); i >= 0 {
			found = append(found, string(bytes.TrimRight(content[i:], "\r\n")))
		}
	}
	return found
}
