package manifest

import (
	"bytes"
	"fmt"
	"strings"
	"sync/atomic"
)

// Position is where in the input something is.
type Position struct {
	File string
	// Document counts from 1, without the empty ones. Item counts from 1 in a List, and is 0 outside one.
	Document, Item int
	// Line is where the document starts.
	Line int
}

func (p Position) String() string {
	text := fmt.Sprintf("%s: document %d (from line %d)", p.File, p.Document, p.Line)
	if p.Item > 0 {
		text += fmt.Sprintf(", item %d", p.Item)
	}
	return text
}

// Document is one YAML document or JSON value that is not empty.
type Document struct {
	Position
	// Text starts at Offset in its File.
	Text   []byte
	Offset int
	IsJSON bool

	// expansion counts what aliases have added to the file.
	expansion *atomic.Int64
}

// Documents splits a file at YAML's document markers, and between JSON values.
func (f File) Documents() ([]Document, error) {
	var documents []Document
	expansion := new(atomic.Int64)
	line, counted := 1, 0
	add := func(start, end int, isJSON bool) {
		line, counted = line+bytes.Count(f.Text[counted:start], []byte("\n")), start
		documents = append(documents, Document{
			Position: Position{File: f.Name, Document: len(documents) + 1, Line: line},
			Text:     f.Text[start:end], Offset: start, IsJSON: isJSON, expansion: expansion,
		})
	}
	for _, part := range sections(f.Text) {
		values, err := f.jsonValues(part)
		for _, value := range values {
			add(value.start, value.end, true)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: document %d: %w", f.Name, len(documents)+1, err)
		}
		if values == nil {
			add(part.start, part.end, false)
		}
	}
	return documents, nil
}

type span struct{ start, end int }

// sections finds the stretches between lines that start with --- or ..., without those that hold only comments.
// YAML lets no value contain such a line.
func sections(text []byte) []span {
	var found []span
	start, offset, filled := 0, 0, false
	for line := range bytes.Lines(text) {
		rest := line
		if startsWith(line, "---") || startsWith(line, "...") {
			if filled {
				found = append(found, span{start, offset})
			}
			start, filled, rest = offset, false, line[3:]
			if isBlank(rest) {
				start += len(line)
			}
		}
		filled = filled || !isBlank(rest) && line[0] != '%'
		offset += len(line)
	}
	if filled {
		found = append(found, span{start, offset})
	}
	return found
}

// startsWith reports whether a line starts with an indicator, which white space must follow.
func startsWith(line []byte, indicator string) bool {
	rest, found := bytes.CutPrefix(line, []byte(indicator))
	return found && (len(rest) == 0 || strings.IndexByte(whiteSpace, rest[0]) >= 0)
}

const whiteSpace = " \t\r\n"

func isBlank(line []byte) bool {
	line = bytes.TrimLeft(line, whiteSpace)
	return len(line) == 0 || line[0] == '#'
}
