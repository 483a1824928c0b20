package migrate

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/util/sets"

	"toporoute.io/toporoute/internal/plugin/manifest"
)

// field is a key with a text value, or with fields inside it.
type field struct {
	key, value string
	children   []field
}

// edit replaces the text from one offset to another.
type edit struct {
	from, to int
	text     string
}

// editor changes a document's text in the style of its surroundings, and keeps every other byte. No library does that:
// kyaml and yaml.v3 print the whole tree again, which changes indentation, blank lines, line endings and the places of comments.
type editor struct {
	manifest.Document
	source
	newline string
	edits   []edit
	// visited holds the nodes that have been edited. Through aliases, many Services can share one.
	visited sets.Set[*yaml.Node]
}

func newEditor(d manifest.Document) *editor {
	e := &editor{Document: d, source: newSource(d.Text), newline: "\n", visited: sets.New[*yaml.Node]()}
	if bytes.Contains(d.Text, []byte("\r\n")) {
		e.newline = "\r\n"
	}
	return e
}

func (e *editor) put(from, to int, text string) { e.edits = append(e.edits, edit{from, to, text}) }

// firstVisit reports whether node has yet to be edited, and notes that it will be.
func (e *editor) firstVisit(node *yaml.Node) bool {
	defer e.visited.Insert(node)
	return node == nil || !e.visited.Has(node)
}

// fail records an edit that cannot be made.
func (e *editor) fail() { e.put(-1, -1, "") }

// apply returns nil if an edit cannot be made.
func (e *editor) apply() []byte {
	slices.SortStableFunc(e.edits, func(a, b edit) int { return cmp.Or(cmp.Compare(a.from, b.from), cmp.Compare(a.to, b.to)) })
	var text []byte
	copied := 0
	for _, change := range e.edits {
		if change.from < copied || change.to < change.from {
			return nil
		}
		text, copied = append(append(text, e.text[copied:change.from]...), change.text...), change.to
	}
	return append(text, e.text[copied:]...)
}

// replace puts fields, which may be none, in place of an entry. Its comments stay.
func (e *editor) replace(old entry, fields []field) {
	if !e.firstVisit(old.key) {
		return
	}
	from, to := -1, -1
	if old.key != nil {
		from, to = e.start(old.key), e.end(old.value)
		if isUnwritten(old.value) {
			to = e.after(e.end(old.key), ":")
		}
	}
	switch {
	case to < 0 || to < from:
		e.fail()
	case isFlow(old.mapping):
		e.replaceInFlow(old, from, to, fields)
	default:
		e.replaceInBlock(old, from, e.lineEnd(to), fields)
	}
}

func (e *editor) replaceInFlow(old entry, from, to int, fields []field) {
	indent, first := e.indent(old.key)
	comments := e.joinLines(append(e.comments(from, to), ""), indent)
	if comments != "" && !first {
		comments = " " + comments // A comment needs a space before it.
	}
	if len(fields) == 0 {
		from, to = e.withComma(from, to)
	}
	e.put(from, to, comments+e.flowText(fields))
}

func (e *editor) replaceInBlock(old entry, from, to int, fields []field) {
	indent, first := e.indent(old.key)
	lines := append(e.comments(from, to), blockLines(fields)...)
	if len(fields) == 0 && len(old.mapping.Content) == 2 {
		lines = append(lines, "{}") // Without its only entry, the mapping would read as null.
	}
	if len(lines) == 0 && first {
		from, _ = e.line(from)
		_, to = e.line(to)
	}
	e.put(from, to, e.joinLines(lines, indent))
}

// joinLines indents each line but the first. A comment's indent is capped, or many short ones could make a huge text.
func (e *editor) joinLines(lines []string, indent string) string {
	const maxCommentIndent = 40
	var text strings.Builder
	for i, line := range lines {
		switch {
		case i > 0 && strings.HasPrefix(line, "#"):
			text.WriteString(e.newline + indent[:min(len(indent), maxCommentIndent)])
		case i > 0:
			text.WriteString(e.newline + indent)
		}
		text.WriteString(line)
	}
	return text.String()
}

// withComma widens an entry of a flow mapping by the comma after it, or else the one before.
func (e *editor) withComma(from, to int) (int, int) {
	if next := e.after(to, ",}"); next > 0 && e.text[next-1] == ',' && len(e.comments(to, next)) == 0 {
		if rest := bytes.TrimLeft(e.text[next:], whiteSpace); len(rest) > 0 && rest[0] != '#' {
			next = len(e.text) - len(rest)
		}
		return from, next
	}
	before := bytes.TrimRight(e.text[:from], whiteSpace)
	lineStart, _ := e.line(len(before))
	mayBeComment := !e.IsJSON && e.lineEnd(len(before)) < from && bytes.ContainsRune(before[lineStart:], '#')
	if bytes.HasSuffix(before, []byte(",")) && !mayBeComment {
		return len(before) - 1, to
	}
	return from, to
}

// add puts fields into the mapping at path, and makes as much of the path as is missing.
func (e *editor) add(mapping *yaml.Node, path []string, fields []field) {
	if len(path) > 0 {
		switch next := lookup(mapping, path[0]); {
		case next.mapping != mapping: // It is missing, or belongs to a merged mapping.
		case next.value.Kind == yaml.MappingNode:
			e.add(next.value, path[1:], fields)
			return
		default:
			e.makeMapping(next, nest(path[1:], fields))
			return
		}
	}
	switch fields = nest(path, fields); {
	case mapping.Kind != yaml.MappingNode:
		e.fail()
	case isFlow(mapping):
		e.addToFlow(mapping, fields)
	default:
		e.addToBlock(mapping, fields)
	}
}

func nest(path []string, fields []field) []field {
	for _, key := range slices.Backward(path) {
		fields = []field{{key: key, children: fields}}
	}
	return fields
}

// makeMapping puts fields in place of a value that is null, or an alias whose anchor must stay as it is.
func (e *editor) makeMapping(old entry, fields []field) {
	switch from, to := e.start(old.value), e.end(old.value); {
	case old.value.Kind == yaml.AliasNode:
		e.put(from, to, "{<<: *"+old.value.Value+", "+e.flowText(fields)+"}")
	case !isUnwritten(old.value):
		e.put(from, to, "{"+e.flowText(fields)+"}")
	case isFlow(old.mapping):
		e.replace(old, []field{{key: old.key.Value, children: fields}})
	default:
		indent, _ := e.indent(old.key)
		e.addLines(e.start(old.key), indent+"  ", fields)
	}
}

func (e *editor) addToFlow(mapping *yaml.Node, fields []field) {
	if len(mapping.Content) == 0 {
		at := e.after(e.start(mapping), "{")
		e.put(at, at, e.flowText(fields))
		return
	}
	at, gap := e.start(mapping.Content[0]), " "
	if indent, first := e.indent(mapping.Content[0]); first {
		gap = e.newline + indent
	}
	for _, f := range fields {
		e.put(at, at, e.flowText([]field{f})+","+gap)
	}
}

// addToBlock adds after the last entry that is one line long, so that no comment is parted from its key.
func (e *editor) addToBlock(mapping *yaml.Node, fields []field) {
	indent, _ := e.indent(mapping.Content[0])
	for i := len(mapping.Content) - 1; i > 0; i -= 2 {
		value := mapping.Content[i]
		if end := e.end(value); value.Kind == yaml.ScalarNode && !isUnwritten(value) && end >= 0 {
			e.addLines(end, indent, fields)
			return
		}
	}
	at := e.start(mapping.Content[0])
	e.put(at, at, e.joinLines(append(blockLines(fields), ""), indent))
}

// addLines adds after the line that holds offset.
func (e *editor) addLines(offset int, indent string, fields []field) {
	at := e.lineEnd(offset)
	e.put(at, at, e.newline+indent+e.joinLines(blockLines(fields), indent))
}

func blockLines(fields []field) []string {
	var lines []string
	for _, f := range fields {
		if f.children == nil {
			lines = append(lines, f.key+": "+quoteIfNeeded(f.value))
			continue
		}
		lines = append(lines, f.key+":")
		for _, line := range blockLines(f.children) {
			lines = append(lines, "  "+line)
		}
	}
	return lines
}

func (e *editor) flowText(fields []field) string {
	parts := make([]string, len(fields))
	for i, f := range fields {
		key, value := f.key, quoteIfNeeded(f.value)
		if e.IsJSON {
			key, value = strconv.Quote(key), strconv.Quote(f.value)
		}
		if f.children != nil {
			value = "{" + e.flowText(f.children) + "}"
		}
		parts[i] = key + ": " + value
	}
	return strings.Join(parts, ", ")
}

// quoteIfNeeded quotes a list of keys. The only other values are single words.
func quoteIfNeeded(value string) string {
	if strings.Contains(value, ",") {
		return strconv.Quote(value)
	}
	return value
}
