// Package cost keeps the deletion costs of placed pods, so that a ReplicaSet scales down from the last place in its Service's order.
package cost

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"golang.org/x/time/rate"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"toporoute.io/toporoute/controllers/internal/fair"
	"toporoute.io/toporoute/internal/leader"
	"toporoute.io/toporoute/internal/mirror"
	"toporoute.io/toporoute/internal/placement"
	"toporoute.io/toporoute/internal/routing"
	"toporoute.io/toporoute/internal/store"
)

const (
	// patchesPerSecond bounds the load on the API server and on everything that watches pods, as when a fleet is first placed.
	patchesPerSecond, patchBurst = 50, 200
	// patchesPerSync lets other ReplicaSets have a turn while a large one is written.
	patchesPerSync = 20
	// retryRefused is how often a write is tried again that only a person can allow.
	retryRefused = 30 * time.Second
)

// Reconciler is keyed by ReplicaSet. The empty key stands for every pod, once no policy asks any more.
type Reconciler struct {
	cache      *store.Store
	client     client.Writer
	apiReader  client.Reader
	writes     prometheus.Counter
	limiter    *rate.Limiter
	background fair.Background

	// sweeping keeps a write that was planned before the last policy went from landing after the sweep.
	sweeping sync.RWMutex
	mu       sync.Mutex
	// sent has, for each ReplicaSet, the pods that were given a cost, with the resourceVersion that this replaced.
	sent map[types.NamespacedName]map[string]string
}

// NewReconciler counts its patches in writes. apiReader has no cache.
func NewReconciler(cache *store.Store, writer client.Writer, apiReader client.Reader, writes prometheus.Counter, background fair.Background) *Reconciler {
	return &Reconciler{
		cache: cache, client: writer, apiReader: apiReader, writes: writes, background: background,
		limiter: rate.NewLimiter(patchesPerSecond, patchBurst), sent: map[types.NamespacedName]map[string]string{},
	}
}

// Reconcile brings one ReplicaSet's costs up to date.
func (r *Reconciler) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	key := request.NamespacedName
	if key.Name == "" {
		return r.sweep(ctx)
	}
	r.sweeping.RLock()
	defer r.sweeping.RUnlock()
	var revision *placement.Revision
	index, _ := r.cache.Workloads()
	if index != nil {
		revision = index.Revision(key)
	}
	if revision == nil {
		r.setSent(key, nil)
		return reconcile.Result{}, nil
	}
	sent, stale, undone := r.compare(revision)
	defer r.setSent(key, sent)
	if stale {
		return reconcile.Result{RequeueAfter: gatherDelay}, nil
	}
	revision.Contested = revision.Contested || undone
	var writes []placement.Write
	r.background.Do(func() { writes = r.plan(routing.PlacingOf(r.cache, revision)) })
	err := r.writeAll(ctx, key.Namespace, writes[:min(len(writes), patchesPerSync)], sent)
	return r.conclude(index, revision, err, undone, len(writes) > 0)
}

// writeAll stops at the first failure. It keeps sent up to date.
func (r *Reconciler) writeAll(ctx context.Context, namespace string, writes []placement.Write, sent map[string]string) error {
	for _, w := range writes {
		delete(sent, w.Pod.Name)
		switch err := r.write(ctx, namespace, w); {
		case err == nil && w.Value != 0:
			sent[w.Pod.Name] = w.Pod.ResourceVersion
		case err != nil && !isStale(err):
			return err
		}
	}
	return nil
}

func (r *Reconciler) plan(p *routing.Placing) []placement.Write {
	switch {
	case p.Acts():
		return p.Order.Costs(p.Pods, r.cache.Nodes())
	case p.InDoubt && p.Service == nil:
		return nil
	}
	return placement.TakeBack(p.Pods, p.Service != nil)
}

// compare returns the writes that still concern a revision's pods, whether the cache is yet to show one, and whether someone has removed one.
func (r *Reconciler) compare(revision *placement.Revision) (sent map[string]string, stale, undone bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	sent = map[string]string{}
	for _, pod := range revision.Pods {
		if replaced, found := r.sent[revision.Key][pod.Name]; found && (pod.Cost.Marked || replaced == pod.ResourceVersion) {
			sent[pod.Name], stale = replaced, stale || replaced == pod.ResourceVersion
		} else if found {
			undone = true
		}
	}
	return sent, stale && !undone, undone
}

func (r *Reconciler) setSent(key types.NamespacedName, sent map[string]string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.sent[key] = sent; len(sent) == 0 {
		delete(r.sent, key)
	}
}

var errNotStored = errors.New("an admission webhook undoes it")

func (r *Reconciler) write(ctx context.Context, namespace string, w placement.Write) error {
	if err := r.limiter.Wait(ctx); err != nil {
		return err
	}
	pod := &metav1.PartialObjectMetadata{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: w.Pod.Name}}
	pod.SetGroupVersionKind(corev1.SchemeGroupVersion.WithKind("Pod"))
	return leader.Write(ctx, mirror.Update, "Pod", pod, "its deletion cost differs", func(ctx context.Context) error {
		if err := r.client.Patch(ctx, pod, client.RawPatch(types.MergePatchType, w.Patch())); err != nil {
			return err
		}
		if pod.ResourceVersion == w.Pod.ResourceVersion {
			return errNotStored
		}
		r.writes.Inc()
		return nil
	})
}

func isStale(err error) bool { return apierrors.IsConflict(err) || apierrors.IsNotFound(err) }

func isRefusal(err error) bool {
	return apierrors.IsForbidden(err) || apierrors.IsInvalid(err) || apierrors.IsBadRequest(err) || errors.Is(err, errNotStored)
}

// conclude has the Service's status tell of a refusal, and says when to look again.
func (r *Reconciler) conclude(index *placement.Index, revision *placement.Revision, err error, undone, wrote bool) (reconcile.Result, error) {
	refusal := ""
	if isRefusal(err) {
		refusal = fmt.Sprintf("a deletion cost cannot be written: %v", err)
	}
	if index.Report(revision.Key, refusal, undone) {
		r.cache.WorkloadEvents.Publish(nil, &placement.Change{Revision: revision.Key, Labels: revision.Templates[0].Labels})
	}
	switch {
	case refusal != "":
		return reconcile.Result{RequeueAfter: retryRefused}, nil
	case err != nil && !errors.Is(err, leader.ErrNotLeader) && !errors.Is(err, context.Canceled):
		return reconcile.Result{}, err
	case wrote: // Some may be left, or have met a change that makes no event.
		return reconcile.Result{RequeueAfter: gatherDelay}, nil
	}
	return reconcile.Result{}, nil
}
