package features

import (
	"context"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/kubernetes"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"toporoute.io/toporoute/internal/policy"
)

const (
	versionPeriod = 3 * time.Second
	// probePeriod is how often a cluster that lacks a feature is asked again, in case a gate was turned on.
	probePeriod  = 10 * time.Minute
	probeTimeout = 20 * time.Second
)

// Tracker keeps a cluster's features current through upgrades. It polls the version, and probes only
// when that changes, when the API server has been away, or when asked to.
type Tracker struct {
	client    kubernetes.Interface
	namespace string
	onChange  func(before, after *policy.Features)

	current atomic.Pointer[policy.Features]
	recheck atomic.Bool

	version  string
	probedAt time.Time
}

// NewTracker returns a Tracker that probes in namespace, and calls onChange after each change.
func NewTracker(client kubernetes.Interface, namespace string, onChange func(before, after *policy.Features)) *Tracker {
	return &Tracker{client: client, namespace: namespace, onChange: onChange}
}

// Current returns the features, and false until they are known.
func (t *Tracker) Current() (policy.Features, bool) {
	if current := t.current.Load(); current != nil {
		return *current, true
	}
	return policy.Features{}, false
}

// Recheck asks for a new probe soon.
func (t *Tracker) Recheck() { t.recheck.Store(true) }

// NeedLeaderElection is false: every replica's webhooks need the answer.
func (t *Tracker) NeedLeaderElection() bool { return false }

// Start tracks until ctx ends.
func (t *Tracker) Start(ctx context.Context) error {
	wait.UntilWithContext(ctx, t.refresh, versionPeriod)
	return nil
}

func (t *Tracker) refresh(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	logger := log.FromContext(ctx).WithName("features")
	version, err := Version(ctx, t.client)
	if err != nil {
		logger.V(1).Info("The API server is away", "error", err.Error())
		t.Recheck()
		return
	}
	known, _ := t.Current()
	upgraded := version.String() != t.version
	if recheck := t.recheck.Swap(false); !recheck && !upgraded && (known == policy.AllFeatures || time.Since(t.probedAt) < probePeriod) {
		return
	}
	t.version, t.probedAt = version.String(), time.Now()
	found, err := Probe(ctx, t.client, t.namespace)
	if err != nil {
		if found = known; upgraded {
			found = policy.FeaturesOf(version)
		}
		logger.Info("Could not probe the API server, so going by what was known of it", "version", t.version, "error", err.Error())
	}
	if previous := t.current.Swap(&found); previous == nil || *previous != found {
		logger.Info("The API server's features", "version", t.version,
			"nodeHints", found.NodeHints, "preferSame", found.PreferSame, "preferClose", found.PreferClose)
		t.onChange(previous, &found)
	}
}
