package bench

import (
	"fmt"
	"strings"
	"time"

	"toporoute.io/toporoute/internal/plugin/words"
	"toporoute.io/toporoute/test/cluster"
)

func (env *environment) measurePlugin(size clusterSize) {
	const beside = "plain informers"
	peer := env.informersOn(size)
	env.resize(size)
	for _, args := range [][]string{{"explain", bulkName(0)}, {"plan"}, {"report"}} {
		var ours []start
		for range startsTimed() {
			run, _ := env.runPlugin(args)
			ours = append(ours, run)
		}
		name := fmt.Sprintf("kubectl toporoute %s, %s: ", args[0], size)
		report(
			compareStarts(name+"time", "s", ours, peer, beside, start.doneSeconds, times(3)),
			compareStarts(name+"peak memory", "MiB", ours, peer, beside, start.peak, target{}),
		)
	}
}

// maxPageMB bounds the report's page.
const maxPageMB = 5

// measureReport times the report beside plan on the governed cluster, and then with no policy and no hints, when Services get advice.
func (env *environment) measureReport(size clusterSize) {
	run := func(args ...string) (runs []start, output string) {
		for range startsTimed() {
			var run start
			run, output = env.runPlugin(args)
			runs = append(runs, run)
		}
		return runs, output
	}
	env.resize(size)
	peer, _ := run("plan")
	measure := func(state string) (page string) {
		const beside = "plan, governed"
		ours, page := run("report", "-o", "html")
		name := fmt.Sprintf("kubectl toporoute report -o html, %s, %s: ", size, state)
		report(
			compareStarts(name+"time", "s", ours, peer, beside, start.doneSeconds, times(1.5)),
			compareStarts(name+"peak memory", "MiB", ours, peer, beside, start.peak, atMost(400)),
			figure{name + "page", "MB", median(float64(len(page)) / 1e6), stat{}, "", atMost(maxPageMB)},
		)
		return page
	}
	measure("governed")

	size.policies = 0
	env.resize(size)
	defer env.setServices(0) // The other benchmarks need the hints.
	env.inParallel(0, size.services, func(i int) error {
		slice := env.sourceSlice(bulkNamespace, bulkName(i), i*size.endpointsEach, size.endpointsEach)
		for j := range slice.Endpoints {
			slice.Endpoints[j].Hints = nil
		}
		return env.Client.Update(env.ctx(), slice)
	})
	if !strings.Contains(measure("ungoverned"), "-by-zone") {
		env.b.Error("no Service got advice")
	}
}

// runPlugin polls for the peak, because the figure that Linux gives at exit includes the parent's memory.
func (env *environment) runPlugin(args []string) (run start, output string) {
	binary, err := cluster.PluginBinary(env.ctx())
	env.must(err)
	began := time.Now()
	process, err := env.StartProcess("plugin", env.Command(env.ctx(), binary, append(args, "--namespace", bulkNamespace)...))
	env.must(err)
	for ; process.Running(); time.Sleep(10 * time.Millisecond) {
		if used, err := usageOf(process); err == nil && used.peakMiB > 0 {
			run.usage = used
		}
	}
	run.done = time.Since(began)
	steered := fmt.Sprintf("Left out: %s steered by toporoute", words.Count(env.has.services, "Service")) // The report then names none.
	if err := process.Wait(env.ctx()); err != nil || !strings.Contains(process.Logs(), "service-") && !strings.Contains(process.Logs(), steered) {
		env.b.Fatalf("%s ended with %v:\n%s", args[0], err, process.Tail(20))
	}
	return run, process.Logs()
}
