package bench

import (
	"fmt"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/test/build"
)

// BenchmarkRelease deletes 2,000 policies in one namespace, each with its own Service, beside 200.
func BenchmarkRelease(b *testing.B) {
	env := sliceEnvironment(b)
	env.resize(clusterSize{nodes: scaled(50), endpointsEach: 3})
	few := scaled(200)
	for _, way := range []struct {
		name   string
		target func(*build.PolicyBuilder, string) *build.PolicyBuilder
	}{
		{"names", func(p *build.PolicyBuilder, service string) *build.PolicyBuilder { return p.Services(service) }},
		{"selects", func(p *build.PolicyBuilder, service string) *build.PolicyBuilder {
			return p.Select("app.kubernetes.io/name", service)
		}},
	} {
		var seconds, cpu [2][]float64
		for range *repeat {
			for i, count := range []int{few, 10 * few} {
				took, used := env.release(count, way.target)
				seconds[i], cpu[i] = append(seconds[i], took), append(cpu[i], used)
			}
		}
		name, peer := fmt.Sprintf("Releasing %d Services, each from a policy that %s it: ", 10*few, way.name), fmt.Sprintf("releasing %d", few)
		report(
			figure{name + "time", "s", median(seconds[1]...), median(seconds[0]...), peer, times(12)},
			figure{name + "CPU", "s", median(cpu[1]...), median(cpu[0]...), peer, target{}},
		)
	}
}

// release governs count Services in a new namespace, and returns the time and the manager's CPU that it takes to let them all go.
func (env *environment) release(count int, target func(*build.PolicyBuilder, string) *build.PolicyBuilder) (seconds, cpu float64) {
	namespace := env.newNamespace()
	policy := func(i int) *v1alpha1.TopologyRoutingPolicy {
		return target(build.Policy(namespace, bulkName(i)).Keys(zoneList.keys...), bulkName(i)).Obj()
	}
	env.inParallel(0, count, func(i int) error {
		endpoints := env.has.endpointsEach
		return env.Create(env.ctx(), service(namespace, bulkName(i)).Obj(), env.sourceSlice(namespace, bulkName(i), i*endpoints, endpoints), policy(i))
	})
	env.until("every Service to be governed", func() bool { return env.governed() == count })
	env.settle()

	before, began := env.usage(env.manager.Process), time.Now()
	env.inParallel(0, count, func(i int) error { return env.delete(policy(i)) })
	env.until("every Service to be released", func() bool { // A scrape grows with the Services, and would be timed too.
		var mirrors corev1.ServiceList
		env.must(env.Client.List(env.ctx(), &mirrors, client.InNamespace(namespace), client.HasLabels{v1alpha1.LabelMirrorOf}, client.Limit(1)))
		return len(mirrors.Items) == 0 && env.governed() == 0
	})
	seconds, cpu = time.Since(began).Seconds(), env.usage(env.manager.Process).cpuSeconds-before.cpuSeconds

	var left corev1.ServiceList
	env.must(env.Client.List(env.ctx(), &left, client.InNamespace(namespace)))
	if len(left.Items) != count {
		env.b.Errorf("%d Services are left, of %d and their mirrors", len(left.Items), count)
	}
	for _, kind := range []client.Object{&corev1.Service{}, &discoveryv1.EndpointSlice{}} {
		env.must(env.Client.DeleteAllOf(env.ctx(), kind, client.InNamespace(namespace)))
	}
	env.settle()
	return seconds, cpu
}
