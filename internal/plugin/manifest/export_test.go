package manifest

import (
	"context"

	"go.yaml.in/yaml/v3"
)

// The tests are outside the package, since they read files as the plugin does: through bundle.
var (
	ErrCustomTooLarge   = errCustomTooLarge
	ErrListTooDeep      = errListTooDeep
	ErrTooDense         = errTooDense
	ErrTooLarge         = errTooLarge
	ErrTooManyDocuments = errTooManyDocuments
	ErrTooManyValues    = errTooManyValues
	ReadBytes           = readBytes
	ParseYAML           = parseYAML
)

func FileOf(text string) File {
	decoded, _ := toText([]byte(text))
	return File{Text: normalizeLines(decoded)}
}

func (l Loader) LoadWhole(ctx context.Context, asJSON []byte, root *yaml.Node) ([]Entry, error) {
	return l.loadValue(ctx, value{json: asJSON, node: root})
}

func (l Loader) LoadInPieces(ctx context.Context, d Document) ([]Entry, error) {
	return l.loadDocument(ctx, d)
}
