// Package controllers sets up the reconcilers. One is keyed by source Service, and writes. Two more report what it found,
// on policies and on drains, a fourth tells of objects that cannot be decoded, and a fifth writes pods' deletion costs.
// Beside them run the writer of TrafficProfiles and, until a replica leads, the repair of mirrors.
package controllers

import (
	"errors"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"k8s.io/client-go/util/workqueue"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/controllers/internal/cost"
	"toporoute.io/toporoute/controllers/internal/drain"
	"toporoute.io/toporoute/controllers/internal/fair"
	"toporoute.io/toporoute/controllers/internal/invalid"
	"toporoute.io/toporoute/controllers/internal/policy"
	"toporoute.io/toporoute/controllers/internal/profile"
	"toporoute.io/toporoute/controllers/internal/reports"
	"toporoute.io/toporoute/controllers/internal/service"
	"toporoute.io/toporoute/controllers/internal/standby"
	"toporoute.io/toporoute/internal/metrics"
	"toporoute.io/toporoute/internal/placement"
	"toporoute.io/toporoute/internal/store"
)

const (
	// serviceWorkers is enough that a few Services whose writes hang do not hold up the rest.
	serviceWorkers = 8
	policyWorkers  = 4
	costWorkers    = 4
	firstRetry     = 50 * time.Millisecond
	// slowestRetry is the longest that a mirror stays stale once its writes can succeed again.
	slowestRetry = 5 * time.Second
	// cacheSyncTimeout is as good as none: a restart would not fill the caches sooner.
	cacheSyncTimeout = 365 * 24 * time.Hour
)

// Measuring is where the leader reads load for demand.by: Measured, and how often.
type Measuring = profile.Sources

// Options is what Setup takes besides.
type Options struct {
	// Measuring has the leader write TrafficProfiles, if it has an Interval.
	Measuring Measuring
	// InPlaceBudget is how many requests a second InPlace's rewrites may cause the built-in controller, and again our changes to Services. Zero is no limit.
	InPlaceBudget float64
	// PerServiceMetrics adds series that name each governed Service.
	PerServiceMetrics bool
	// StandbyWriter needs no lease. If it is set, the replica repairs mirrors with it until it is elected.
	StandbyWriter client.Writer
}

// Setup adds the reconcilers, which run only on the leader, and whatever else is asked for. Every write but Events goes through writer.
func Setup(mgr manager.Manager, cluster *store.Store, writer client.Client, registry prometheus.Registerer, o Options) error {
	// Measuring and placement share their turns, and no sync waits for those.
	reportStore, background := reports.NewStore(), fair.NewBackground()
	errs := []error{addReconcilers(mgr, cluster, writer, registry, reportStore, background, o)}
	if o.PerServiceMetrics {
		errs = append(errs, registry.Register(metrics.Services(reportStore.All)))
	}
	if o.Measuring.Interval > 0 {
		counters, err := metrics.NewMeasure(registry)
		profiles := &profile.Writer{
			Sources: o.Measuring, Cache: cluster, Client: writer, Reports: reportStore, Metrics: counters, Clock: clock.RealClock{},
			Recorder: mgr.GetEventRecorder(v1alpha1.FieldManager), Namespace: cluster.OperatorNamespace(), Background: background,
		}
		cluster.SliceEvents.Subscribe(profiles.OnSlice)
		errs = append(errs, err, mgr.Add(profiles), registry.Register(metrics.OddZones(profiles.OddZones)))
	}
	if o.StandbyWriter != nil {
		writes, err := metrics.NewStandby(registry)
		repairs := &standby.Reconciler{
			Cache: cluster, Client: o.StandbyWriter, APIReader: mgr.GetAPIReader(), Writes: writes, Clock: clock.RealClock{}, Elected: mgr.Elected(),
		}
		errs = append(errs, err, repairs.SetupWithManager(mgr, cluster, options(fair.NewLanes(serviceWorkers))))
	}
	return errors.Join(errs...)
}

func addReconcilers(mgr manager.Manager, cluster *store.Store, writer client.Client, registry prometheus.Registerer,
	reportStore *reports.Store, background fair.Background, o Options,
) error {
	counters, syncErr := metrics.NewSync(registry)
	costWrites, costErr := metrics.NewCostWrites(registry)
	if err := errors.Join(syncErr, costErr); err != nil {
		return err
	}
	realClock, recorder := clock.RealClock{}, mgr.GetEventRecorder(v1alpha1.FieldManager)
	syncs := fair.NewLanes(serviceWorkers)
	services := service.NewReconciler(service.Config{
		Cache: cluster, Client: writer, APIReader: mgr.GetAPIReader(), Recorder: recorder,
		Reports: reportStore, Metrics: counters, Clock: realClock, InPlaceBudget: o.InPlaceBudget,
		Settle: placement.SettleIntervals * o.Measuring.Interval, RankOf: syncs.RankOf, Bulk: fair.NewBackground(),
	})
	policies := &policy.Reconciler{Cache: cluster, Client: writer, Reports: reportStore, Clock: realClock}
	return errors.Join(
		registry.Register(metrics.State{
			Services: reportStore.All, Measuring: reportStore.Measuring, Nodes: func() int { return cluster.Nodes().Len() }, Clock: realClock,
		}),
		services.SetupWithManager(mgr, cluster, options(syncs)),
		policies.SetupWithManager(mgr, cluster, options(fair.NewLanes(policyWorkers))),
		(&drain.Reconciler{Cache: cluster, Client: writer, APIReader: mgr.GetAPIReader(), Reports: reportStore}).SetupWithManager(mgr, options(fair.NewLanes(1))),
		cost.NewReconciler(cluster, writer, mgr.GetAPIReader(), costWrites, background).SetupWithManager(mgr, options(fair.NewLanes(costWorkers))),
		(&invalid.Reconciler{Cache: cluster, Client: writer, Recorder: recorder}).SetupWithManager(mgr, options(fair.NewLanes(1))),
	)
}

func options(lanes *fair.Lanes) controller.Options {
	return controller.Options{
		MaxConcurrentReconciles: lanes.Workers,
		NewQueue:                lanes.NewQueue,
		RateLimiter:             workqueue.NewTypedItemExponentialFailureRateLimiter[reconcile.Request](firstRetry, slowestRetry),
		CacheSyncTimeout:        cacheSyncTimeout,
	}
}
