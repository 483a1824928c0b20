package manifest

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/workqueue"

	"toporoute.io/toporoute/internal/plugin/screen"
	"toporoute.io/toporoute/internal/routing"
)

// Loader turns files into the objects that routing reads.
type Loader struct {
	// Namespace is for objects that name none.
	Namespace string
	Progress  *screen.Progress
}

// object is a Node, Service, EndpointSlice or policy, and where it was read.
type object struct {
	metav1.Object
	kind string
	at   Position
}

// Load returns the Nodes, Services, EndpointSlices and policies of files, in order of name, and passes over other kinds.
func (l Loader) Load(ctx context.Context, files []File) (routing.Objects, error) {
	var all []object
	for _, file := range files {
		l.Progress.Step("Reading " + file.Name)
		documents, err := file.Documents()
		if err != nil {
			return routing.Objects{}, err
		}
		found, err := each(ctx, len(documents), func(i int) ([]object, error) { return l.document(ctx, documents[i]) })
		if err != nil {
			return routing.Objects{}, err
		}
		all = append(all, found...)
	}
	return gather(all)
}

// each runs read on every processor, a batch at a time so that an error stops it soon, and keeps the order.
func each(ctx context.Context, count int, read func(i int) ([]object, error)) ([]object, error) {
	const batch = 256
	var all []object
	for start := 0; start < count; start += batch {
		size := min(batch, count-start)
		found, errs := make([][]object, size), make([]error, size)
		workqueue.ParallelizeUntil(ctx, runtime.GOMAXPROCS(0), size, func(i int) { found[i], errs[i] = read(start + i) })
		if err := cmp.Or(ctx.Err(), cmp.Or(errs...)); err != nil {
			return nil, err
		}
		all = append(all, slices.Concat(found...)...)
	}
	return all, nil
}

func (l Loader) document(ctx context.Context, d Document) ([]object, error) {
	if d.IsJSON {
		return l.value(ctx, d.Text, d.Position, metav1.TypeMeta{})
	}
	if list, found := cutList(d); found {
		objects, err := l.blockList(ctx, d, list)
		if !errors.Is(err, errPiece) || len(d.Text) > MaxDocument {
			return objects, err
		}
	}
	return l.whole(ctx, d)
}

func (l Loader) whole(ctx context.Context, d Document) ([]object, error) {
	_, asJSON, err := d.Tree()
	if err != nil {
		return nil, err
	}
	return l.value(ctx, asJSON, d.Position, metav1.TypeMeta{})
}

// errPiece marks a failure that may come from cutting a List up, and not from the List itself.
var errPiece = errors.New("broken YAML")

func (l Loader) blockList(ctx context.Context, d Document, list blockList) ([]object, error) {
	head, err := list.header(d)
	if err != nil {
		return nil, fmt.Errorf("%s: %w: %w", d.Position, errPiece, err)
	}
	return each(ctx, len(list.items), func(i int) ([]object, error) {
		at := d.Position
		at.Item = i + 1
		root, text, err := parseYAML(list.items[i].text, list.items[i].line, d.expansion)
		if err == nil && len(root.Content) != 1 {
			err = errors.New("the items are not indented alike")
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w: %w", at, errPiece, err)
		}
		// The piece is a sequence of one item, which is what lies between the brackets.
		return l.value(ctx, text[1:len(text)-1], at, head.itemType())
	})
}

// value reads an object or a list of them. implied is the type of a typed List's items, which need not state it.
func (l Loader) value(ctx context.Context, text []byte, at Position, implied metav1.TypeMeta) ([]object, error) {
	if bytes.Equal(text, []byte("null")) || bytes.Equal(text, []byte("{}")) {
		return nil, nil
	}
	head, err := readHeader(text, implied)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", at, err)
	}
	if head.isList() {
		var items []json.RawMessage
		if len(head.Items) > 0 && json.Unmarshal(head.Items, &items) != nil {
			return nil, fmt.Errorf("%s: items must be a list", at)
		}
		return each(ctx, len(items), func(i int) ([]object, error) {
			return l.value(ctx, items[i], Position{File: at.File, Document: at.Document, Line: at.Line, Item: cmp.Or(at.Item, i+1)}, head.itemType())
		})
	}
	l.Progress.Advance()
	decoded, err := l.decode(ctx, head.TypeMeta, text)
	if err != nil {
		return nil, fmt.Errorf("%s: %s: %w", at, screen.Clean(strings.TrimSpace(fmt.Sprintf("%.100s %.253s", head.Kind, nameIn(text)))), err)
	}
	if decoded == nil {
		return nil, nil
	}
	return []object{{Object: decoded, kind: head.Kind, at: at}}, nil
}
