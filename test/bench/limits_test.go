package bench

import (
	"fmt"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/test/build"
)

// shape is some Services that are alike. Each slice's endpoints are on the first onNodes nodes.
type shape struct {
	services, slices, endpoints, ports, onNodes int
	// ownPorts gives each slice other ports.
	ownPorts bool
}

func (s shape) objects(namespace string) (objects []client.Object) {
	for service := range s.services {
		name := bulkName(service)
		objects = append(objects, build.Service(namespace, name).NoSelector().Obj())
		for i := range s.slices {
			slice := build.Slice(namespace, fmt.Sprint(name, "-", i), name)
			for port := 1; port < s.ports; port++ {
				if s.ownPorts {
					slice.Port(fmt.Sprint("p", i, "-", port), corev1.ProtocolTCP, int32(port))
				} else {
					slice.Port(fmt.Sprint("p", port), corev1.ProtocolTCP, int32(port))
				}
			}
			for e := i * s.endpoints; e < (i+1)*s.endpoints; e++ {
				slice.Endpoints(build.Endpoint(fmt.Sprintf("10.%d.%d.%d", 128+e/62500, e/250%250, e%250+1)).NodeName(nodeName(e%s.onNodes)).Pod(namespace, podName(name, e)))
			}
			objects = append(objects, slice.Obj())
		}
	}
	return objects
}

// BenchmarkLimits takes each limit on a Service's size just under and far over, with `GOMEMLIMIT` at the Deployment's 512 MiB. Times run from
// the policy's creation until its status says so. Each has a new manager, and its memory is that one's peak, or its successor's if that is higher.
func BenchmarkLimits(b *testing.B) {
	b.Setenv("GOMEMLIMIT", "512MiB")
	env := ownCluster(b, func() *environment { return sliceEnvironment(b) })
	nodes, few := scaled(500), scaled(50)
	env.setDividedNodes(nodes, few)
	perDomain := func(keys ...string) *build.PolicyBuilder {
		return build.Policy("", "p").Mode(v1alpha1.ModePerDomain).Keys(keys...)
	}
	everyHost, everySite := perDomain(build.Host, build.Any), perDomain(domainLabel(few), build.Any)
	mirrored := build.Policy("", "p").Keys(build.Host, build.Rack, build.Zone, build.Any).MaxOverload(20).DemandBy(v1alpha1.DemandByNodes)

	rows := []struct {
		name   string
		policy *build.PolicyBuilder
		shape
		over bool
	}{
		{"500 domains × 395 endpoints", everyHost, shape{1, 5, scaled(79), 1, 1, false}, false},
		{"500 domains × 10,000 endpoints", everyHost, shape{1, 100, 100, 1, 1, false}, true},
		{"8 Services of 500 domains × 395 endpoints", everyHost, shape{8, 5, 79, 1, 1, false}, true},
		{"50 domains × 39 endpoints × 100 ports", everySite, shape{1, 1, 39, 100, 1, false}, false},
		{"50 domains × 1,000 endpoints × 100 ports", everySite, shape{1, 2, 500, 100, 1, true}, true},
		{"131 uneven ports × 1,000 endpoints", mirrored, shape{1, 2, 500, 66, nodes, true}, false},
		{"9,901 uneven ports × 10,000 endpoints", mirrored, shape{1, 100, 100, 100, nodes, true}, true},
		{"10,000 even ports × 1,000 endpoints", mirrored, shape{1, 10, 100, 10_000, nodes, false}, false},
		{"1,000 slices", mirrored, shape{1, 1000, 1, 1, nodes, false}, false},
		{"10,000 slices", mirrored, shape{1, 10_000, 1, 1, nodes, false}, false},
		{"9,519 Services in a namespace", perDomain(build.Host), shape{19, 1, 500, 1, nodes, false}, false},
		{"10,000 more Services beside 9,600", perDomain(build.Host).Services(bulkNames(20)...), shape{9600, 0, 0, 1, nodes, false}, true},
	}
	if *scale < 1 { // The limits do not scale, so a smaller run shows only that this works.
		rows = rows[:1]
	}
	for _, row := range rows {
		env.run(row.name, func() { env.measureLimit(row.name, row.policy, row.shape, row.over) })
	}
}

func bulkNames(count int) (names []string) {
	for i := range count {
		names = append(names, bulkName(i))
	}
	return names
}

func (env *environment) measureLimit(name string, builder *build.PolicyBuilder, s shape, over bool) {
	namespace := env.newNamespace()
	objects := s.objects(namespace)
	env.stopManager()
	env.inParallel(0, len(objects), func(i int) error { return env.Create(env.ctx(), objects[i]) })
	env.restartManager()

	if len(builder.Obj().Spec.ServiceNames) == 0 {
		builder.SelectAll()
	}
	policy := builder.Obj()
	policy.Namespace = namespace
	var ready metav1.Condition
	began := time.Now()
	env.create(policy)
	env.until("the policy to be written or refused", func() bool {
		time.Sleep(10 * time.Millisecond)
		var err error
		ready, err = env.Condition(env.ctx(), policy, v1alpha1.ConditionReady)
		env.must(err)
		return ready.Status == metav1.ConditionTrue || ready.Reason == string(v1alpha1.ReasonTooLarge)
	})
	took, verdict := figure{name + ": written", "s", median(time.Since(began).Seconds()), stat{}, "", target{}}, ready.Status != metav1.ConditionTrue
	if verdict {
		took.name, took.target = name+": refused", atMost(1)
	}
	if *scale == 1 && verdict != over {
		env.b.Errorf("%s: Ready is %s, with %s", name, ready.Status, ready.Reason)
	}

	peak := env.peakOnceQuiet()
	env.startManager()
	report(took, figure{name + ": peak memory", "MiB", median(max(peak, env.peakOnceQuiet())), stat{}, "", atMost(512)})

	env.stopManager()
	env.must(env.Client.Delete(env.ctx(), policy))
	for _, list := range []client.ObjectList{&corev1.ServiceList{}, &discoveryv1.EndpointSliceList{}} {
		env.must(env.Client.List(env.ctx(), list, client.InNamespace(namespace)))
		items, err := meta.ExtractList(list)
		env.must(err)
		env.inParallel(0, len(items), func(i int) error { return env.Client.Delete(env.ctx(), items[i].(client.Object)) })
	}
}

// peakOnceQuiet waits for the manager to write nothing more. Unlike settle, it lets a Service stay not ready.
func (env *environment) peakOnceQuiet() float64 {
	last := -1.0
	env.until("the manager to stop writing", func() bool {
		time.Sleep(quietPeriod())
		m, before := env.metrics(), last
		last = env.writes()
		return last == before && m.Sum("toporoute_governed_services") > 0 && m.Sum("workqueue_depth")+m.Sum("controller_runtime_active_workers") == 0
	})
	return env.usage(env.manager.Process).peakMiB
}
