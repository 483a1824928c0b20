// Package render words and draws each command's report for people. All that it prints is first cleaned of control characters.
package render

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"toporoute.io/toporoute/internal/plugin/words"
)

// Style is the parameters of an ANSI colour sequence.
type Style string

// The styles. Colour only ever repeats what the words say.
const (
	Plain  Style = ""
	Bold   Style = "1"
	Faint  Style = "2"
	Bad    Style = "31"
	Good   Style = "32"
	Warn   Style = "33"
	Accent Style = "1;36"
)

// Span is a run of clean text in one style.
type Span struct {
	text  string
	style Style
}

// Text is a line, or a cell of a table.
type Text []Span

// Of returns text in this style.
func (s Style) Of(text string) Text { return Text{{words.Clean(text), s}} }

// Sprintf formats text in this style.
func (s Style) Sprintf(format string, args ...any) Text { return s.Of(fmt.Sprintf(format, args...)) }

// Join puts texts one after another.
func Join(texts ...Text) Text { return slices.Concat(texts...) }

// with appends a span, as part of the last if their styles agree.
func (t Text) with(span Span) Text {
	if last := len(t) - 1; last >= 0 && t[last].style == span.style {
		t[last].text += span.text
		return t
	}
	return append(t, span)
}

func (t Text) width() int {
	width := 0
	for _, span := range t {
		width += utf8.RuneCountInString(span.text)
	}
	return width
}

// Bar draws a share of a whole in width cells.
func Bar(share float64, width int, style Style) Text {
	filled := min(int(math.Round(share*float64(width))), width)
	if share > 0 {
		filled = max(filled, 1)
	}
	return Join(style.Of(strings.Repeat("█", filled)), Faint.Of(strings.Repeat("░", width-filled)))
}
