package manifest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	kjson "sigs.k8s.io/json"
)

// jsonValues returns nil for a section that should be read as YAML, whose flow style also starts with a bracket.
func (f File) jsonValues(part span) ([]span, error) {
	var values []span
	for rest := f.Text[part.start:part.end]; ; {
		rest = bytes.TrimLeft(rest, whiteSpace)
		if len(rest) == 0 {
			return values, nil
		}
		if values == nil && rest[0] != '{' && rest[0] != '[' {
			return nil, nil
		}
		start := part.end - len(rest)
		if rest[0] == '#' {
			_, rest, _ = bytes.Cut(rest, []byte("\n"))
			continue
		}
		length, err := measureJSON(rest)
		if err == nil {
			values, rest = append(values, span{start, start + length}), rest[length:]
			continue
		}
		mayBeYAML := values == nil && len(rest) <= MaxDocument && !strings.HasSuffix(strings.ToLower(f.Name), ".json")
		if mayBeYAML && !errors.Is(err, errTooDeep) {
			return nil, nil
		}
		return values, fmt.Errorf("line %d: %w", 1+bytes.Count(f.Text[:start+length], []byte("\n")), err)
	}
}

// measureJSON returns the length of the object or array that text starts with, or how far in its fault is.
func measureJSON(text []byte) (int, error) {
	end, depth, quoted := 0, 0, false
	for ; end < len(text) && (end == 0 || depth > 0); end++ {
		switch b := text[end]; {
		case quoted && b == '\\':
			end++
		case b == '"':
			quoted = !quoted
		case quoted:
		case b == '{' || b == '[':
			if depth++; depth > MaxDepth {
				return end, errTooDeep
			}
		case b == '}' || b == ']':
			depth--
		}
	}
	if end = min(end, len(text)); json.Valid(text[:end]) {
		return end, nil
	}
	err := json.NewDecoder(bytes.NewReader(text)).Decode(&struct{}{})
	if syntax, is := errors.AsType[*json.SyntaxError](err); is {
		return int(syntax.Offset) - 1, fmt.Errorf("broken JSON: %w", err)
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return len(text), errors.New("the JSON ends too early: the file is cut short, or lacks a closing bracket")
	}
	return 0, errors.New("broken JSON: expected an object")
}

// Unmarshal decodes JSON, and refuses a repeated field. It passes over unknown fields, which a newer server may have written.
func Unmarshal[T any](text []byte, into *T) error {
	repeated, err := kjson.UnmarshalStrict(text, into, kjson.DisallowDuplicateFields)
	if mismatch, is := errors.AsType[*json.UnmarshalTypeError](err); is && strings.HasPrefix(mismatch.Value, "number ") {
		return unmarshalLikeKubectl(text, into)
	}
	return cmp.Or(plainly(err), cmp.Or(repeated...))
}

// unmarshalLikeKubectl goes by way of untyped data, which turns 80.0 into the whole number 80.
func unmarshalLikeKubectl[T any](text []byte, into *T) error {
	var untyped unstructured.Unstructured
	repeated, err := kjson.UnmarshalStrict(text, &untyped.Object, kjson.DisallowDuplicateFields)
	if err == nil {
		text, _ = json.Marshal(untyped.Object) // It came from JSON.
		err = kjson.UnmarshalCaseSensitivePreserveInts(text, into)
	}
	return cmp.Or(plainly(err), cmp.Or(repeated...))
}

// plainly says a type error in the file's terms instead of Go's.
func plainly(err error) error {
	mismatch, is := errors.AsType[*json.UnmarshalTypeError](err)
	if !is {
		return err
	}
	wanted := map[string]string{
		"string": "text (put it in quotes)", "bool": "true or false", "slice": "a list", "map": "a mapping", "struct": "a mapping",
	}[mismatch.Type.Kind().String()]
	return fmt.Errorf("%s: found %.40s, and expected %s", mismatch.Field, mismatch.Value, cmp.Or(wanted, "a whole number"))
}
