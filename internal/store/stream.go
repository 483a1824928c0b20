package store

import (
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"toporoute.io/toporoute/internal/watchdog"
)

// pageSize bounds how many whole objects are in memory at once while a cache fills.
const pageSize = 200

// answerTimeout is how long the API server may take over one page of an optional kind. It is short, because routing can start without one.
const answerTimeout = watchdog.AnswerTimeout

// apiResource says how to read one kind.
type apiResource struct {
	api     client.WithWatch
	newList func() client.ObjectList
	// fields is a field selector, or empty.
	fields string
	// plural names the kind in a message, and missing is the cause if the API server does not know it.
	plural  string
	missing error
	// required means that no routing can be done without it.
	required bool
}

// stream is a paged list and the watch that goes on from it. A reflector will not do here:
// it gathers a whole list before it hands any over, and hides a watch's errors.
type stream[O client.Object] struct {
	resource apiResource
	version  string
	watch    watch.Interface
}

// openStream watches from a resourceVersion. If that is empty, it first passes each object of the latest state to listed.
func openStream[O client.Object](ctx context.Context, r apiResource, version string, listed func(O)) (*stream[O], error) {
	s := &stream[O]{resource: r, version: version}
	var next string
	var err error
	if version == "" {
		next, err = s.listPage(ctx, "", listed)
	}
	if err == nil { // The watch opens before the other pages are read, so that a refused one costs little.
		err = s.openWatch(ctx)
	}
	for err == nil && next != "" {
		next, err = s.listPage(ctx, next, listed)
	}
	if err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

func (s *stream[O]) listPage(ctx context.Context, token string, listed func(O)) (next string, err error) {
	timeout := answerTimeout
	if s.resource.required {
		timeout = watchdog.PageTimeout
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	page := s.resource.newList()
	options := &client.ListOptions{Limit: pageSize, Continue: token, Raw: &metav1.ListOptions{FieldSelector: s.resource.fields}}
	if err := s.resource.api.List(ctx, page, options); err != nil {
		return "", err
	}
	s.version = page.GetResourceVersion()
	return page.GetContinue(), meta.EachListItemWithAlloc(page, func(item runtime.Object) error { // A pointer into the list would keep the whole page.
		listed(typed[O](item))
		return nil
	})
}

func (s *stream[O]) openWatch(ctx context.Context) (err error) {
	options := metav1.ListOptions{FieldSelector: s.resource.fields, ResourceVersion: s.version, AllowWatchBookmarks: true}
	s.watch, err = watchdog.Watch(ctx, s.resource.plural, options, func(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
		return s.resource.api.Watch(ctx, s.resource.newList(), &client.ListOptions{Raw: &options})
	})
	return err
}

// each passes on every change until the watch ends, and returns the resourceVersion to go on from.
func (s *stream[O]) each(changed func(object O, exists bool)) (version string, err error) {
	for event := range s.watch.ResultChan() {
		object, expected := event.Object.(O)
		if !expected {
			return s.version, apierrors.FromObject(event.Object)
		}
		if s.version = object.GetResourceVersion(); event.Type != watch.Bookmark {
			changed(object, event.Type != watch.Deleted)
		}
	}
	return s.version, nil
}

func (s *stream[O]) close() {
	if s.watch != nil {
		s.watch.Stop()
	}
}

// isStaleVersion reports whether the API server cannot go on from the resourceVersion that it was given.
func isStaleVersion(err error) bool {
	return apierrors.IsResourceExpired(err) || apierrors.IsGone(err) || apierrors.HasStatusCause(err, metav1.CauseTypeResourceVersionTooLarge)
}
