package bench

import (
	"fmt"
	"slices"
	"time"

	"github.com/prometheus/procfs"

	"toporoute.io/toporoute/test/cluster"
)

// usage is what a process has cost so far.
type usage struct {
	cpuSeconds float64
	// peakMiB is the most resident memory that it has had, the program's own pages included.
	peakMiB float64
}

func procFiles(cluster.Binaries) error {
	if _, err := procfs.Self(); err != nil {
		return fmt.Errorf("the benchmarks read Linux's /proc: %w", err)
	}
	return nil
}

func usageOf(process *cluster.Process) (usage, error) {
	proc, err := procfs.NewProc(process.PID())
	if err != nil {
		return usage{}, err
	}
	counters, err := proc.Stat()
	if err != nil {
		return usage{}, err
	}
	status, err := proc.NewStatus()
	return usage{counters.CPUTime(), float64(status.VmHWM) / (1 << 20)}, err
}

func (env *environment) usage(process *cluster.Process) usage {
	used, err := usageOf(process)
	env.must(err)
	return used
}

// start is what it cost a new process to catch up with the cluster.
type start struct {
	usage
	// ready is until it could answer, and done until it had nothing left to do.
	ready, done time.Duration
}

func (s start) readySeconds() float64 { return s.ready.Seconds() }
func (s start) doneSeconds() float64  { return s.done.Seconds() }
func (s start) cpu() float64          { return s.cpuSeconds }
func (s start) peak() float64         { return s.peakMiB }

func (env *environment) stopManager() {
	if env.manager != nil {
		env.manager.Kill()
		env.manager = nil
	}
}

func (env *environment) ensureManager() {
	if env.manager == nil {
		env.restartManager()
	}
}

// startManager replaces the manager, and returns when the new one was started.
func (env *environment) startManager() time.Time {
	env.stopManager()
	binary, err := cluster.ManagerBinary(env.ctx())
	env.must(err)
	flags := []string{fmt.Sprint("--webhook-port=", env.webhookPort), "--pprof-bind-address=" + *pprof}
	began := time.Now()
	env.manager, err = env.StartManager(env.ctx(), cluster.ManagerOptions{
		Binary: binary, InsecureMetrics: true, WebhookURL: fmt.Sprintf("https://%s:%d", cluster.Loopback, env.webhookPort),
		Flags: slices.Concat(flags, env.budgetFlags(), env.flags),
	})
	env.must(err)
	return began
}

// budgetFlags lifts the budget where there is no built-in controller to spare.
func (env *environment) budgetFlags() []string {
	if env.Options.NoControllers {
		return []string{"--in-place-budget=0"}
	}
	return nil
}

func (env *environment) restartManager() start {
	began := env.startManager()
	s := start{ready: time.Since(began)}
	// A scrape has four series for each Service, and the peer has none. So the start's figures are read before any, unless more work follows.
	s.done = env.awaitIdle().Sub(began)
	s.usage = env.usage(env.manager.Process)
	before := env.metrics().Sum(reconciles)
	env.until("the first sync", func() bool { return env.metrics().Sum(reconciles, "controller=service") > 0 })
	settled, after := env.settle(), env.usage(env.manager.Process)
	if s.peakMiB = after.peakMiB; env.metrics().Sum(reconciles) != before {
		s.done, s.usage = settled.Sub(began), after
	}
	return s
}

// awaitIdle returns when the manager last used more than a tenth of a processor, once it has not for a quietPeriod.
func (env *environment) awaitIdle() time.Time {
	busy, used := time.Now(), 0.0
	env.until("the manager to be idle", func() bool {
		step := quietPeriod() / 8
		time.Sleep(step)
		now := env.usage(env.manager.Process).cpuSeconds
		if now-used > step.Seconds()/10 {
			busy = time.Now()
		}
		used = now
		return time.Since(busy) >= quietPeriod()
	})
	return busy
}

const reconciles = "controller_runtime_reconcile_total"

func (env *environment) metrics() cluster.Metrics {
	metrics, err := env.manager.Metrics(env.ctx())
	env.must(err)
	return metrics
}

// writes counts the manager's tries to write a Service, a slice or a profile.
func (env *environment) writes() float64 {
	m := env.metrics()
	return m.Sum("toporoute_slice_writes_total") + m.Sum("toporoute_service_writes_total") + m.Sum("toporoute_write_errors_total") +
		m.Sum("toporoute_profile_writes_total")
}

// quietPeriod is how long the manager must do nothing to count as settled. At full size it outlasts any wait of the manager's own.
func quietPeriod() time.Duration {
	return max(250*time.Millisecond, time.Duration(*scale*float64(1200*time.Millisecond)))
}

// settle waits until the manager has nothing to do, and returns when it was first seen so.
func (env *environment) settle() time.Time {
	since, count := time.Now(), -1.0
	env.until("the manager to settle", func() bool {
		m := env.metrics()
		if now := m.Sum(reconciles); now != count || m.Sum("workqueue_depth")+m.Sum("controller_runtime_active_workers") > 0 {
			since, count = time.Now(), now
		}
		if time.Since(since) > quietPeriod()/8 {
			time.Sleep(quietPeriod() / 8) // A scrape is work for the manager too.
		}
		return time.Since(since) >= quietPeriod() && m.Sum("toporoute_services_not_ready") == 0
	})
	return since
}
