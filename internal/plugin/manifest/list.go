package manifest

import (
	"bytes"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// blockList is a YAML List cut at its items, so that each can be parsed alone.
// The tree of a whole large dump would take some thirty times its size in memory.
type blockList struct {
	// before and after are the List's other fields.
	before, after []byte
	items         []blockItem
}

type blockItem struct {
	text []byte
	line int
}

// cutList finds a top-level "items:" that holds a block sequence. It only looks at the starts of lines:
// if it cuts inside a quoted value, or between an anchor and its alias, a piece fails to parse.
func cutList(d Document) (list blockList, found bool) {
	offset, number, dash, start := 0, d.Line, "", 0
	for line := range bytes.Lines(d.Text) {
		switch content := bytes.TrimLeft(line, " "); {
		case !found:
			list.before, found = d.Text[:offset], string(bytes.TrimRight(line, whiteSpace)) == "items:"
		case isBlank(line):
		case dash == "" && startsWith(content, "-"), dash != "" && startsWith(line, dash):
			if dash == "" {
				dash = strings.Repeat(" ", len(line)-len(content)) + "-"
			}
			list.items, start = append(list.items, blockItem{line: number}), offset
		case dash == "":
			return list, false
		case line[0] != ' ':
			list.after = d.Text[offset:]
			return list, true
		}
		offset, number = offset+len(line), number+1
		if dash != "" {
			list.items[len(list.items)-1].text = d.Text[start:offset]
		}
	}
	return list, dash != ""
}

// header reads the List without its items.
func (l blockList) header(d Document) (header, error) {
	const empty = "items: []\n"
	// The first half must parse alone, or "items:" was inside a quoted value.
	if _, _, err := parseYAML(slices.Concat(l.before, []byte(empty)), d.Line, d.expansion); err != nil {
		return header{}, err
	}
	_, text, err := parseYAML(slices.Concat(l.before, []byte(empty), l.after), d.Line, d.expansion)
	if err != nil {
		return header{}, err
	}
	return readHeader(text, metav1.TypeMeta{})
}
