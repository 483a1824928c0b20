package migrate

import (
	"bytes"
	"slices"
)

// part is a document, and the comments, markers and white space before it. A file's last part has no document.
type part struct {
	prefix, document []byte
	isJSON           bool
}

func (p part) needsYAML() bool {
	return p.document != nil && !p.isJSON || len(bytes.TrimSpace(p.prefix)) > 0
}

const marker = "---"

// join makes one stream of files, in which kubectl finds every document. kubectl reads a stream that starts with a brace as JSON,
// which has no markers. It reads any other as YAML, and then silently drops a JSON value that follows another without a marker.
func join(files [][]part) []byte {
	asYAML := len(files) > 1 && slices.ContainsFunc(slices.Concat(files...), part.needsYAML)
	var text []byte
	for _, parts := range files {
		text = endLine(text)
		start := bytes.TrimSpace(slices.Concat(parts[0].prefix, parts[0].document))
		if asYAML && !bytes.HasPrefix(start, []byte(marker)) && (len(text) > 0 || bytes.HasPrefix(start, []byte("{"))) {
			text = append(text, marker+"\n"...)
		}
		for i, p := range parts {
			text = append(text, p.prefix...)
			if asYAML && i > 0 && p.isJSON && parts[i-1].isJSON && !bytes.Contains(p.prefix, []byte("\n"+marker)) {
				text = append(endLine(text), marker+"\n"...)
			}
			text = append(text, p.document...)
		}
	}
	return text
}

func endLine(text []byte) []byte {
	if len(text) == 0 || bytes.HasSuffix(text, []byte("\n")) {
		return text
	}
	return append(text, '\n')
}
