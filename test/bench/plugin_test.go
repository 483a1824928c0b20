package bench

import (
	"fmt"
	"strings"
	"time"

	"toporoute.io/toporoute/test/cluster"
)

func (env *environment) measurePlugin(size clusterSize) {
	const beside = "plain informers"
	peer := env.informersOn(size)
	env.resize(size)
	for _, args := range [][]string{{"explain", bulkName(0)}, {"plan"}} {
		var ours []start
		for range startsTimed() {
			ours = append(ours, env.runPlugin(args))
		}
		name := fmt.Sprintf("kubectl toporoute %s, %s: ", args[0], size)
		report(
			compareStarts(name+"time", "s", ours, peer, beside, start.doneSeconds, target{}),
			compareStarts(name+"peak memory", "MiB", ours, peer, beside, start.peak, target{}),
		)
	}
}

// runPlugin polls for the peak, because the figure that Linux gives at exit includes the parent's memory.
func (env *environment) runPlugin(args []string) start {
	binary, err := cluster.PluginBinary(env.ctx())
	env.must(err)
	began := time.Now()
	process, err := env.StartProcess("plugin", env.Command(env.ctx(), binary, append(args, "--namespace", bulkNamespace)...))
	env.must(err)
	var run start
	for ; process.Running(); time.Sleep(10 * time.Millisecond) {
		if used, err := usageOf(process); err == nil && used.peakMiB > 0 {
			run.usage = used
		}
	}
	run.done = time.Since(began)
	if err := process.Wait(env.ctx()); err != nil || !strings.Contains(process.Logs(), "service-") {
		env.b.Fatalf("%s ended with %v:\n%s", args[0], err, process.Tail(20))
	}
	return run
}
