package manifest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	kjson "sigs.k8s.io/json"
)

// scanJSON returns the length of the value that text starts with, or the offset of its error.
func scanJSON(text []byte) (int, error) {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(text), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	for {
		_, err := decoder.ReadToken()
		switch syntax, isSyntax := errors.AsType[*jsontext.SyntacticError](err); {
		case errors.Is(err, io.ErrUnexpectedEOF):
			return len(text), errors.New("the JSON ends too early: the file is cut short, or lacks a closing bracket")
		case isSyntax:
			return int(syntax.ByteOffset), fmt.Errorf("broken JSON: %w (if this is YAML, write its first key without quotes)", syntax.Err)
		case decoder.StackDepth() > MaxDepth:
			return int(decoder.InputOffset()), errTooDeep
		case err != nil || decoder.StackDepth() == 0:
			return int(decoder.InputOffset()), err
		}
	}
}

// Unmarshal decodes JSON as the API server does, and refuses a repeated field.
// It ignores unknown fields, which a newer server may have written.
func Unmarshal[T any](text []byte, into *T) error {
	if hasMoreValues(text, MaxValues) {
		return errTooManyValues
	}
	duplicates, err := kjson.UnmarshalStrict(text, into, kjson.DisallowDuplicateFields)
	if mismatch, is := errors.AsType[*json.UnmarshalTypeError](err); is && strings.HasPrefix(mismatch.Value, "number ") {
		// kubectl sends objects as untyped data, which turns 80.0 into the whole number 80.
		var untyped unstructured.Unstructured
		if duplicates, err = kjson.UnmarshalStrict(text, &untyped.Object, kjson.DisallowDuplicateFields); err == nil {
			text, _ = json.Marshal(untyped.Object) // It came from JSON.
			err = kjson.UnmarshalCaseSensitivePreserveInts(text, into)
		}
	}
	return cmp.Or(explainTypeError(err), cmp.Or(duplicates...))
}

// explainTypeError words a type error in the file's terms instead of Go's.
func explainTypeError(err error) error {
	mismatch, is := errors.AsType[*json.UnmarshalTypeError](err)
	if !is {
		return err
	}
	wanted := map[string]string{
		"string": "text (put it in quotes)", "bool": "true or false", "slice": "a list", "map": "a mapping", "struct": "a mapping",
	}[mismatch.Type.Kind().String()]
	return fmt.Errorf("%s: found %.40s, and expected %s", mismatch.Field, mismatch.Value, cmp.Or(wanted, "a whole number"))
}
