package manifest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	kjson "sigs.k8s.io/json"
)

// header is what tells an object from a List, and which kind it is.
type header struct {
	metav1.TypeMeta `json:",inline"`
	Items           json.RawMessage `json:"items"`
}

func readHeader(text []byte, implied metav1.TypeMeta) (header, error) {
	var head header
	switch text[0] {
	case '[':
		return header{TypeMeta: metav1.TypeMeta{Kind: "List"}, Items: text}, nil
	case '{':
	default:
		return head, fmt.Errorf("expected a Kubernetes object, and found %.40s (kubectl get needs -o yaml or -o json)", text)
	}
	repeated, err := kjson.UnmarshalStrict(text, &head, kjson.DisallowDuplicateFields)
	if head.Kind == "" {
		head.TypeMeta = implied
	}
	switch {
	case err != nil:
		return head, plainly(err)
	case len(repeated) > 0:
		return head, fmt.Errorf("%w: put a line of --- between objects", repeated[0])
	case head.Kind == "":
		return head, errors.New("it has no kind, so it is not a Kubernetes object, or the file is cut short")
	}
	return head, nil
}

// isList goes by the items, as kubectl does, whatever the kind.
func (h header) isList() bool { return h.Kind == "List" || bytes.HasPrefix(h.Items, []byte("[")) }

func (h header) itemType() metav1.TypeMeta {
	return metav1.TypeMeta{APIVersion: h.APIVersion, Kind: ItemKind(h.Kind)}
}

// ItemKind returns the kind that a List implies for items that state none.
func ItemKind(listKind string) string { return strings.TrimSuffix(listKind, "List") }

func nameIn(text []byte) string {
	var named struct {
		Metadata struct {
			Name string `json:"name"`
		} `json:"metadata"`
	}
	_ = json.Unmarshal(text, &named) // The name only helps to find the object.
	return named.Metadata.Name
}
