package render

import (
	"bytes"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/term"

	"toporoute.io/toporoute/internal/plugin/progress"
)

// maxWidth is where prose wraps on a wide terminal, and off one.
const maxWidth = 100

// Page collects text to print.
type Page struct {
	out    io.Writer
	text   bytes.Buffer
	width  int
	colour bool
}

// NewPage returns an empty page whose prose fits out, in colour if that is a terminal that wants it.
func NewPage(out io.Writer) *Page {
	page := &Page{out: out, width: maxWidth, colour: progress.IsTerminal(out) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"}
	if file, isFile := out.(*os.File); isFile {
		if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > 0 {
			page.width = min(width, maxWidth)
		}
	}
	return page
}

// Len counts the lines so far.
func (p *Page) Len() int { return bytes.Count(p.text.Bytes(), []byte("\n")) }

// Clear drops them.
func (p *Page) Clear() { p.text.Reset() }

// Line adds one line.
func (p *Page) Line(parts ...Text) {
	for _, part := range parts {
		for _, span := range part {
			if p.colour && span.style != Plain && span.text != "" {
				p.text.WriteString("\x1b[" + string(span.style) + "m" + span.text + "\x1b[0m")
			} else {
				p.text.WriteString(span.text)
			}
		}
	}
	p.text.Truncate(len(bytes.TrimRight(p.text.Bytes(), " ")))
	p.text.WriteByte('\n')
}

// Gap adds an empty line, unless the page starts here or has just had one.
func (p *Page) Gap() {
	if p.text.Len() > 0 && !bytes.HasSuffix(p.text.Bytes(), []byte("\n\n")) {
		p.Line()
	}
}

// Prose adds wrapped text, which hangs after lead.
func (p *Page) Prose(lead Text, parts ...Text) {
	indent := lead.width()
	line, used := Join(lead), indent
	for _, span := range Join(parts...) {
		start, end := 0, 0
		for word := range strings.SplitAfterSeq(span.text, " ") {
			if used > indent && used+utf8.RuneCountInString(strings.TrimSuffix(word, " ")) > p.width {
				p.Line(line.with(Span{span.text[start:end], span.style}))
				line, used, start = spaces(indent), indent, end
			}
			used, end = used+utf8.RuneCountInString(word), end+len(word)
		}
		line = line.with(Span{span.text[start:], span.style})
	}
	p.Line(line)
}

// Row is the cells of one line of a table. A row with fewer cells than the table has columns ends in a cell
// that runs on over the rest.
type Row []Text

// Table adds aligned rows. align has an l or an r for each column.
func (p *Page) Table(align string, rows []Row) {
	widths := make([]int, len(align))
	for _, row := range rows {
		for i, cell := range row {
			if i < len(row)-1 || len(row) == len(align) {
				widths[i] = max(widths[i], cell.width())
			}
		}
	}
	for _, row := range rows {
		parts := make([]Text, 0, 3*len(row))
		for i, cell := range row {
			switch padding := widths[i] - cell.width(); {
			case widths[i] == 0 && padding == 0:
			case align[i] == 'r':
				parts = append(parts, spaces(padding), cell, spaces(2))
			default:
				parts = append(parts, cell, spaces(padding), spaces(2))
			}
		}
		p.Line(parts...)
	}
}

func spaces(count int) Text { return Text{{text: strings.Repeat(" ", max(count, 0))}} }

// Print writes the page.
func (p *Page) Print() error {
	_, err := p.text.WriteTo(p.out)
	return err
}
