package manifest

// This file, and the few fields in decodeNode, are what a dump of 5,000 nodes needs beyond kubectl's decoders.
// Such a dump is one YAML List of tens or hundreds of megabytes, and converting it whole takes some thirty times that in memory.
// So the List is split at its items, which are converted one by one.

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	kyaml "sigs.k8s.io/yaml"
)

// blockList is the text of a YAML List in block style.
type blockList struct {
	// before and after are the List's other fields.
	before, after []byte
	items         []blockItem
}

type blockItem struct {
	text []byte
	line int
}

// errSplit marks an error that splitting may have caused: inside a quoted value, or between an anchor and its alias.
var errSplit = errors.New("broken YAML")

// splitList finds a top-level "items:" that holds a block sequence. It looks only at the starts of lines.
func splitList(d Document) (list blockList, found bool) {
	offset, number, start, dashIndent := 0, d.Line, 0, 0
	for line := range bytes.Lines(d.Text) {
		switch indent := len(line) - len(bytes.TrimLeft(line, " ")); {
		case !found:
			list.before, found = d.Text[:offset], string(bytes.TrimRight(line, whiteSpace)) == "items:"
		case isBlank(line), list.items != nil && indent > dashIndent:
		case startsWith(line[indent:], "-") && (list.items == nil || indent == dashIndent):
			list.items, start, dashIndent = append(list.items, blockItem{line: number}), offset, indent
		default:
			list.after = d.Text[offset:]
			return list, list.items != nil
		}
		offset, number = offset+len(line), number+1
		if list.items != nil {
			list.items[len(list.items)-1].text = d.Text[start:offset]
		}
	}
	return list, list.items != nil
}

func (l Loader) loadBlockList(ctx context.Context, d Document, list blockList) ([]Entry, error) {
	if d.usage.documents.Add(int64(len(list.items))) > MaxDocuments {
		return nil, fmt.Errorf("%s: %w", d.File, errTooManyDocuments)
	}
	head, err := list.header(d)
	if err != nil {
		return nil, fmt.Errorf("%s: %w: %w", d.Position, errSplit, err)
	}
	return loadAll(ctx, len(list.items), func(i int) ([]Entry, error) {
		item, err := list.items[i].value(d)
		item.at, item.impliedType, item.listDepth = d.Position, head.itemType(), 1
		item.at.Item = i + 1
		if err != nil {
			return nil, fmt.Errorf("%s: %w: %w", item.at, errSplit, err)
		}
		return l.loadValue(ctx, item)
	})
}

// header reads the List without its items.
func (l blockList) header(d Document) (header, error) {
	start := slices.Concat(l.before, []byte("items: []\n"))
	// The start must parse alone, or "items:" was inside a quoted value.
	_, _, startErr := parseYAML(start, d.Line, &d.usage.expansion)
	root, asJSON, err := parseYAML(append(start, l.after...), d.Line, &d.usage.expansion)
	if err := cmp.Or(startErr, err); err != nil {
		return header{}, err
	}
	return readHeader(value{json: asJSON, node: root})
}

func (item blockItem) value(d Document) (value, error) {
	var v value
	if v.json = convertPrinted(item.text); v.json == nil {
		root, asJSON, err := parseYAML(item.text, item.line, &d.usage.expansion)
		if err != nil {
			return v, err
		}
		v.json, v.node = asJSON, Resolve(root.Content[0])
	}
	// The text is a sequence of one item, which is what lies between the brackets.
	if v.json = v.json[1 : len(v.json)-1]; !json.Valid(v.json) {
		return v, errors.New("the items are not indented alike")
	}
	return v, nil
}

// convertPrinted converts an object or an item as kubectl prints it: in block style, with no alias, directive or repeated key.
// That needs no tree, which would double the time. For any other text it returns nil, and parseYAML must be used.
func convertPrinted(text []byte) []byte {
	isBlock := startsWith(text, "apiVersion:") || startsWith(text, "-")
	mayHaveAlias := bytes.ContainsRune(text, '&') && bytes.ContainsRune(text, '*')
	if !isBlock || mayHaveAlias || bytes.Contains(text, []byte("\n%")) || CheckSize(text) != nil {
		return nil
	}
	asJSON, err := kyaml.YAMLToJSONStrict(text)
	if _, depthErr := scanJSON(asJSON); err != nil || depthErr != nil {
		return nil
	}
	return asJSON
}
