package store

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/go-logr/logr"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"toporoute.io/toporoute/internal/demand"
)

const (
	// retryPeriod is the least time from the start of one try to the next, for an optional kind.
	retryPeriod = 3 * time.Second
	// reconnectPeriod is that for a required kind, and jitter makes it up to twice as long. An informer's reaches a minute,
	// for all of which mirrors would stay frozen after the API server is back.
	reconnectPeriod = 250 * time.Millisecond
	// patience is how many tries in a row must end in a fault that may pass before that is believed.
	// Even a refusal may pass: an API server that has just started refuses all until it has read its roles.
	patience = 3
)

// follower keeps a cache C in step with the objects O of one kind. It is in one of four states:
//
//	unwanted, loading: get returns demand.ErrLoading
//	filled:            get returns the cache, also through an outage
//	failed:            get returns the cause, in words for a policy's status. A required kind never fails.
type follower[O client.Object, C any] struct {
	resource apiResource
	empty    func() *C
	// put stores or removes an object. If that is a change, it returns a function that tells of it.
	put func(cache *C, object O, exists bool) (publish func())
	// replaced is told of each new state, and so of a whole list at once. Either cache may be nil.
	replaced func(before, after *C)
	// recall is set for a kind that must not read as empty when it has failed. It keeps its last cache, or with none asks this for one.
	recall func(context.Context) (*C, error)

	wanted atomic.Bool
	// toggled has a value when wanted may have changed.
	toggled chan struct{}
	// state is nil while unwanted or loading. told means that replaced has heard of it.
	state atomic.Pointer[outcome[C]]
	told  atomic.Bool
}

// outcome has both of its fields set only with recall.
type outcome[C any] struct {
	cache *C
	err   error
}

// followed is a follower of any kind.
type followed interface {
	run(context.Context)
	settled() bool
}

func newFollower[O client.Object, C any](r apiResource, empty func() *C, put func(*C, O, bool) func(), replaced func(before, after *C)) *follower[O, C] {
	return &follower[O, C]{resource: r, empty: empty, put: put, replaced: replaced, toggled: make(chan struct{}, 1)}
}

func (f *follower[O, C]) get() (*C, error) {
	if state := f.state.Load(); state != nil {
		return state.cache, state.err
	}
	return nil, demand.ErrLoading
}

func (f *follower[O, C]) set(state outcome[C]) {
	before, _ := f.get()
	f.state.Store(&state)
	f.replaced(before, state.cache)
	f.told.Store(true)
}

// settled is false only while loading.
func (f *follower[O, C]) settled() bool { return !f.wanted.Load() || f.told.Load() }

func (f *follower[O, C]) want(wanted bool) {
	if f.wanted.Swap(wanted) != wanted {
		select {
		case f.toggled <- struct{}{}:
		default:
		}
	}
}

// run follows the API server whenever the kind is wanted, until ctx ends.
func (f *follower[O, C]) run(ctx context.Context) {
	logger := logr.FromContextOrDiscard(ctx).WithValues("kind", f.resource.plural)
	for f.await(ctx, true) {
		whileWanted, cancel := context.WithCancel(ctx)
		var following wait.Group
		following.Start(func() { f.follow(whileWanted, logger) })
		unwanted := f.await(ctx, false)
		cancel()
		following.Wait()
		if unwanted { // A manager that is stopping may still plan, and must not do so from a guess.
			f.told.Store(false)
			f.state.Store(nil)
			logger.Info("Stopped watching a kind that no policy needs")
		}
	}
}

// await returns false if ctx ends first.
func (f *follower[O, C]) await(ctx context.Context, wanted bool) bool {
	for ctx.Err() == nil && f.wanted.Load() != wanted {
		select {
		case <-ctx.Done():
		case <-f.toggled:
		}
	}
	return ctx.Err() == nil
}

func (f *follower[O, C]) follow(ctx context.Context, logger logr.Logger) {
	period, jitter := retryPeriod, 0.0
	if f.resource.required {
		period, jitter = reconnectPeriod, 1
	}
	t := &tries[O, C]{follower: f, logger: logger}
	wait.JitterUntilWithContext(ctx, func(ctx context.Context) {
		if err := t.try(ctx); err != nil && ctx.Err() == nil {
			t.failed(ctx, err)
		}
	}, period, jitter, false)
}

// tries is what one spell of being wanted remembers from one try to the next.
type tries[O client.Object, C any] struct {
	*follower[O, C]
	logger logr.Logger
	// version is the resourceVersion that the cache shows. It is empty if a list is needed.
	version string
	// failures and refusals count the tries in a row that ended so, and stuck the watches that opened and failed before any event.
	failures, refusals, stuck int
	// logged is the last message, so that each state is logged once.
	logged string
}

// try lists if it must, and then applies the events of one watch.
func (t *tries[O, C]) try(ctx context.Context) error {
	cache, _ := t.get()
	listing := t.version == ""
	if listing {
		cache = t.empty()
	}
	stream, err := openStream(ctx, t.resource, t.version, func(object O) { t.put(cache, object, true) })
	if err != nil {
		return err
	}
	defer stream.close()
	if listing {
		t.set(outcome[C]{cache: cache})
	}
	t.failures, t.refusals = 0, 0
	t.logOnce(nil, "Watching a kind")
	from := stream.version
	t.version, err = stream.each(func(object O, exists bool) {
		if publish := t.put(cache, object, exists); publish != nil {
			publish()
		}
	})
	if t.stuck++; err == nil || t.version != from {
		t.stuck = 0
	}
	return err
}

func (t *tries[O, C]) failed(ctx context.Context, err error) {
	refused, cause := t.resource.explain(err)
	if t.failures++; refused {
		t.refusals++
	} else {
		t.refusals = 0
	}
	switch _, known := t.get(); {
	case known == nil && (isStaleVersion(err) || t.stuck >= patience): // The next event may be one that can never be read.
		t.version, t.stuck = "", 0
	case known == nil && (t.resource.required || t.refusals < patience):
		t.logOnce(err, "Cannot watch a kind, so what was last read stands")
	case t.resource.required:
		t.logOnce(err, "Cannot read a kind that routing needs, so this replica is not ready")
	case refused || t.failures >= patience:
		if t.version = ""; known == nil || known.Error() != cause.Error() {
			t.doWithout(ctx, err, cause)
		}
	}
}

func (t *tries[O, C]) doWithout(ctx context.Context, err, cause error) {
	if missing := apierrors.IsNotFound(err); missing || t.recall == nil {
		if missing {
			err = nil // An older cluster, or an older installation, is no fault.
		}
		t.logOnce(err, "Doing without an optional kind: "+cause.Error())
		t.set(outcome[C]{err: cause})
		return
	}
	cache, _ := t.get()
	if cache == nil {
		var unknown error
		if cache, unknown = t.recall(ctx); unknown != nil {
			t.logOnce(unknown, "Cannot tell what was last in force, so this replica is not ready: "+cause.Error())
			return
		}
	}
	t.logOnce(err, "Keeping what was last in force: "+cause.Error())
	t.set(outcome[C]{cache, cause})
}

func (t *tries[O, C]) logOnce(err error, message string) {
	if message == t.logged {
		return
	}
	if t.logged = message; err != nil {
		t.logger.Error(err, message)
	} else {
		t.logger.Info(message)
	}
}

// explain words an error for a tenant, who must not see the API server's own text. refused means that only a person can mend it.
func (r apiResource) explain(err error) (refused bool, cause error) {
	switch {
	case apierrors.IsForbidden(err):
		return true, fmt.Errorf("%w %s", demand.ErrForbidden, r.plural)
	case apierrors.IsNotFound(err) && r.missing != nil:
		return true, r.missing
	default:
		return false, fmt.Errorf("the API server fails to list and watch %s for the operator", r.plural)
	}
}
