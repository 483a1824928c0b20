package migrate

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"toporoute.io/toporoute/internal/plugin/manifest"
)

// field is a key with a text value, or with fields inside it.
type field struct {
	key, value string
	inside     []field
}

// edit replaces the text from one offset to another.
type edit struct {
	from, to int
	text     string
}

// editor changes a document's text in the style of its surroundings. Printing a parsed tree would reformat it all.
type editor struct {
	manifest.Document
	source
	newline string
	edits   []edit
}

func newEditor(d manifest.Document) *editor {
	e := &editor{Document: d, source: newSource(d.Text), newline: "\n"}
	if bytes.Contains(d.Text, []byte("\r\n")) {
		e.newline = "\r\n"
	}
	return e
}

func (e *editor) put(from, to int, text string) { e.edits = append(e.edits, edit{from, to, text}) }

// giveUp records an edit that cannot be made.
func (e *editor) giveUp() { e.put(-1, -1, "") }

// apply returns nil if an edit cannot be made. Services that share an anchor ask for the same edit, which is made once.
func (e *editor) apply() []byte {
	slices.SortStableFunc(e.edits, func(a, b edit) int { return cmp.Or(cmp.Compare(a.from, b.from), cmp.Compare(a.to, b.to)) })
	var text []byte
	copied := 0
	for _, change := range slices.Compact(e.edits) {
		if change.from < copied || change.to < change.from {
			return nil
		}
		text, copied = append(append(text, e.text[copied:change.from]...), change.text...), change.to
	}
	return append(text, e.text[copied:]...)
}

// replace puts fields, which may be none, in place of an entry. Its comments stay.
func (e *editor) replace(old entry, fields []field) {
	from, to := -1, -1
	if old.key != nil {
		from, to = e.start(old.key), e.end(old.value)
		if isUnwritten(old.value) {
			to = e.after(e.end(old.key), ":")
		}
	}
	switch {
	case to < 0 || to < from:
		e.giveUp()
	case isFlow(old.mapping):
		e.replaceInFlow(old, from, to, fields)
	default:
		e.replaceInBlock(old, from, e.lineEnd(to), fields)
	}
}

func (e *editor) replaceInFlow(old entry, from, to int, fields []field) {
	indent, first := e.indent(old.key)
	kept := strings.Join(append(e.comments(from, to), ""), e.newline+indent)
	if kept != "" && !first {
		kept = " " + kept // A comment needs a space before it.
	}
	if len(fields) == 0 {
		from, to = e.withComma(from, to)
	}
	e.put(from, to, kept+e.flow(fields))
}

func (e *editor) replaceInBlock(old entry, from, to int, fields []field) {
	indent, first := e.indent(old.key)
	lines := append(e.comments(from, to), block(fields)...)
	if len(fields) == 0 && len(old.mapping.Content) == 2 {
		lines = append(lines, "{}") // Without its only entry, the mapping would read as null.
	}
	if len(lines) == 0 && first {
		from, to = e.lineStart(from), e.nextLine(to)
	}
	e.put(from, to, strings.Join(lines, e.newline+indent))
}

// withComma widens an entry of a flow mapping by the comma after it, or else the one before.
func (e *editor) withComma(from, to int) (int, int) {
	const space = " \t\r\n"
	if next := e.after(to, ",}"); next > 0 && e.text[next-1] == ',' && len(e.comments(to, next)) == 0 {
		if rest := bytes.TrimLeft(e.text[next:], space); len(rest) > 0 && rest[0] != '#' {
			next = len(e.text) - len(rest)
		}
		return from, next
	}
	before := bytes.TrimRight(e.text[:from], space)
	if bytes.HasSuffix(before, []byte(",")) && (e.IsJSON || len(e.comments(e.lineStart(len(before)), len(before))) == 0) {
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
			e.extend(next, nest(path[1:], fields))
			return
		}
	}
	switch fields = nest(path, fields); {
	case mapping.Kind != yaml.MappingNode:
		e.giveUp()
	case isFlow(mapping):
		e.addToFlow(mapping, fields)
	default:
		e.addToBlock(mapping, fields)
	}
}

func nest(path []string, fields []field) []field {
	for _, key := range slices.Backward(path) {
		fields = []field{{key: key, inside: fields}}
	}
	return fields
}

// extend makes a mapping of a value that is null, or an alias whose anchor must stay as it is.
func (e *editor) extend(old entry, fields []field) {
	switch from, to := e.start(old.value), e.end(old.value); {
	case old.value.Kind == yaml.AliasNode:
		e.put(from, to, "{<<: *"+old.value.Value+", "+e.flow(fields)+"}")
	case !isUnwritten(old.value):
		e.put(from, to, "{"+e.flow(fields)+"}")
	case isFlow(old.mapping):
		e.replace(old, []field{{key: old.key.Value, inside: fields}})
	default:
		indent, _ := e.indent(old.key)
		e.addLines(e.start(old.key), indent+"  ", fields)
	}
}

func (e *editor) addToFlow(mapping *yaml.Node, fields []field) {
	if len(mapping.Content) == 0 {
		at := e.after(e.start(mapping), "{")
		e.put(at, at, e.flow(fields))
		return
	}
	at, gap := e.start(mapping.Content[0]), " "
	if indent, first := e.indent(mapping.Content[0]); first {
		gap = e.newline + indent
	}
	for _, f := range fields {
		e.put(at, at, e.flow([]field{f})+","+gap)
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
	e.put(at, at, strings.Join(append(block(fields), ""), e.newline+indent))
}

// addLines adds after the line that holds offset.
func (e *editor) addLines(offset int, indent string, fields []field) {
	at := e.lineEnd(offset)
	e.put(at, at, e.newline+indent+strings.Join(block(fields), e.newline+indent))
}

func block(fields []field) []string {
	var lines []string
	for _, f := range fields {
		if f.inside == nil {
			lines = append(lines, f.key+": "+scalar(f.value))
			continue
		}
		lines = append(lines, f.key+":")
		for _, line := range block(f.inside) {
			lines = append(lines, "  "+line)
		}
	}
	return lines
}

func (e *editor) flow(fields []field) string {
	parts := make([]string, len(fields))
	for i, f := range fields {
		key, value := f.key, scalar(f.value)
		if e.IsJSON {
			key, value = strconv.Quote(key), strconv.Quote(f.value)
		}
		if f.inside != nil {
			value = "{" + e.flow(f.inside) + "}"
		}
		parts[i] = key + ": " + value
	}
	return strings.Join(parts, ", ")
}

// scalar quotes a list of keys. The only other values are single words.
func scalar(value string) string {
	if strings.Contains(value, ",") {
		return strconv.Quote(value)
	}
	return value
}
