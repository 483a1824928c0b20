package store

import (
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// kind is a follower whose cache holds whole objects, shrunken and indexed. It is the only place that meets client-go's untyped indexer.
type kind[T client.Object] struct {
	*follower[T, objects]
	// changed is told of each object that comes, changes or goes, once the cache shows that. After a list, the cache shows all of it by then.
	changed func(before, after T)
	// reloaded is told when the kind has been listed, or has failed. It may be nil.
	reloaded func()
}

// objects is an in-memory store, whose calls fail only for an index that was never added.
type objects struct{ toolscache.Indexer }

func newKind[T client.Object](r apiResource, indexers toolscache.Indexers, changed func(before, after T), reloaded func()) *kind[T] {
	k := &kind[T]{changed: changed, reloaded: reloaded}
	empty := func() *objects { return &objects{toolscache.NewIndexer(toolscache.MetaNamespaceKeyFunc, indexers)} }
	k.follower = newFollower(r, empty, k.put, k.replaced)
	k.want(true)
	return k
}

func (k *kind[T]) put(cache *objects, object T, exists bool) (publish func()) {
	before := k.get(client.ObjectKeyFromObject(object))
	known := client.Object(before) != client.Object(*new(T))
	switch {
	case !exists && !known:
		return nil
	case !exists:
		_ = cache.Delete(before)
		return func() { k.changed(before, *new(T)) }
	case known && before.GetResourceVersion() == object.GetResourceVersion():
		_ = cache.Update(before) // So a second list costs no second copy.
		return nil
	}
	if shrink(object); known && before.GetUID() == object.GetUID() {
		keepLastGood(before, object)
	}
	_ = cache.Update(object)
	return func() { k.changed(before, object) }
}

// replaced tells of what a watch missed.
func (k *kind[T]) replaced(before, after *objects) {
	previous := map[types.NamespacedName]T{}
	for _, was := range allIn[T](before) {
		previous[client.ObjectKeyFromObject(was)] = was
	}
	for _, is := range allIn[T](after) {
		key := client.ObjectKeyFromObject(is)
		if was := previous[key]; client.Object(was) != client.Object(is) {
			k.changed(was, is)
		}
		delete(previous, key)
	}
	for _, was := range previous {
		k.changed(was, *new(T))
	}
	if k.reloaded != nil {
		k.reloaded()
	}
}

// typed returns nil for nil.
func typed[T runtime.Object](object any) T {
	result, _ := object.(T)
	return result
}

func indexBy[T client.Object](key func(T) (types.NamespacedName, bool)) toolscache.IndexFunc {
	return func(object any) ([]string, error) {
		if name, found := key(typed[T](object)); found {
			return []string{name.String()}, nil
		}
		return nil, nil
	}
}

func labelKey(namespace, key, value string) string { return namespace + "/" + key + "=" + value }

func indexByLabel() toolscache.IndexFunc {
	return func(stored any) (keys []string, _ error) {
		object := typed[client.Object](stored)
		for key, value := range object.GetLabels() {
			keys = append(keys, labelKey(object.GetNamespace(), key, value))
		}
		return keys, nil
	}
}

// err is why the kind is not known. Its look-ups then find nothing, or what was last in force.
func (k *kind[T]) err() error {
	_, err := k.follower.get()
	return err
}

func (k *kind[T]) cache() *objects {
	cache, _ := k.follower.get()
	return cache
}

func (k *kind[T]) get(key types.NamespacedName) (found T) {
	if cache := k.cache(); cache != nil {
		object, _, _ := cache.GetByKey(toolscache.NamespacedNameAsObjectName(key).String())
		found = typed[T](object)
	}
	return found
}

func (k *kind[T]) by(index, value string) []T {
	var found []any
	if cache := k.cache(); cache != nil {
		found, _ = cache.ByIndex(index, value)
	}
	return allTyped[T](found)
}

// values lists those under which an index has some object.
func (k *kind[T]) values(index string) []string {
	if cache := k.cache(); cache != nil {
		return cache.ListIndexFuncValues(index)
	}
	return nil
}

func (k *kind[T]) all() []T { return allIn[T](k.cache()) }

func allIn[T client.Object](cache *objects) []T {
	if cache == nil {
		return nil
	}
	return allTyped[T](cache.List())
}

func (k *kind[T]) in(namespace string) []T {
	if namespace == "" {
		return k.all()
	}
	return k.by(toolscache.NamespaceIndex, namespace)
}

func allTyped[T client.Object](objects []any) []T {
	result := make([]T, len(objects))
	for i, object := range objects {
		result[i] = typed[T](object)
	}
	return result
}
