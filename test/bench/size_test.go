package bench

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/mirror"
	"toporoute.io/toporoute/test/build"
)

const bulkNamespace = "bench"

// clusterSize describes a cluster of like Services in one namespace, all in Mirror mode with rackList if there is a policy.
// The first policy selects them all. Each further one names a Service, and so takes it over.
type clusterSize struct {
	nodes, services, endpointsEach, policies int
	// under, if it is set, replaces the first policy's list.
	under *list
}

func smallCluster() clusterSize {
	return clusterSize{nodes: scaled(500), services: scaled(200), endpointsEach: 25, policies: 1}
}

func wideCluster() clusterSize {
	size := smallCluster()
	size.nodes *= 10
	return size
}

func largeCluster() clusterSize {
	size := wideCluster()
	size.services *= 10
	return size
}

func (size clusterSize) String() string {
	text := fmt.Sprintf("%d nodes, %d Services, %d endpoints", size.nodes, size.services, size.services*size.endpointsEach)
	if size.under != nil {
		text += ", " + size.under.name
	}
	return text
}

// resize gives the cluster a size, with a manager that has settled.
func (env *environment) resize(size clusterSize) {
	if size == env.has && env.manager != nil {
		return
	}
	if size.nodes != env.has.nodes || size.endpointsEach != env.has.endpointsEach {
		env.setServices(0) // Their endpoints must be placed afresh.
	}
	env.has.endpointsEach = size.endpointsEach
	env.setNodes(size.nodes)
	env.ensureManager()
	env.setServices(size.services)
	env.setPolicies(size.policies)
	env.setList(size.under)
	env.settle()
	if governed := env.governed(); size.policies > 0 && governed != size.services {
		env.b.Fatalf("%d of %d Services are governed", governed, size.services)
	}
}

func (env *environment) governed() int { return int(env.metrics().Sum("toporoute_governed_services")) }

// setServices returns how long that took.
func (env *environment) setServices(count int) time.Duration {
	began := time.Now()
	env.inParallel(env.has.services, count, func(i int) error { return env.Create(env.ctx(), env.bulkService(i)...) })
	env.inParallel(count, env.has.services, func(i int) error { return env.delete(env.bulkService(i)...) })
	env.has.services = count
	return time.Since(began)
}

func (env *environment) setPolicies(count int) {
	env.inParallel(env.has.policies, count, func(i int) error { return env.Create(env.ctx(), bulkPolicy(i)) })
	env.inParallel(count, env.has.policies, func(i int) error { return env.delete(bulkPolicy(i)) })
	env.has.policies = count
}

func (env *environment) setList(under *list) {
	if under != env.has.under && env.has.policies > 0 {
		first := bulkPolicy(0)
		wanted := cmp.Or(under, &rackList).apply(build.Policy(bulkNamespace, first.Name).SelectAll()).Obj()
		env.must(env.Change(env.ctx(), first, func() { first.Spec = wanted.Spec }))
	}
	env.has.under = under
}

func (env *environment) delete(objects ...client.Object) error {
	for _, object := range objects {
		if err := env.Client.Delete(env.ctx(), object); err != nil {
			return err
		}
	}
	return nil
}

func bulkName(i int) string { return fmt.Sprint("service-", i) }

func bulkPolicy(i int) *v1alpha1.TopologyRoutingPolicy {
	policy := build.Policy(bulkNamespace, fmt.Sprint("policy-", i)).Keys(rackList.keys...)
	if i == 0 {
		return policy.SelectAll().Obj()
	}
	return policy.Services(bulkName(i)).Obj()
}

// bulkService is a Service of the cluster, and its slices.
func (env *environment) bulkService(i int) []client.Object {
	name := bulkName(i)
	objects := []client.Object{service(bulkNamespace, name).Obj()}
	for first := 0; first < env.has.endpointsEach; first += mirror.MaxSliceEndpoints {
		count := min(env.has.endpointsEach-first, mirror.MaxSliceEndpoints)
		objects = append(objects, env.sourceSlice(bulkNamespace, name, i*env.has.endpointsEach+first, count))
	}
	return objects
}

func service(namespace, name string) *build.ServiceBuilder {
	return build.Service(namespace, name).Label("app.kubernetes.io/name", name).Label("app.kubernetes.io/part-of", "shop")
}

// sourceSlice is what the built-in controller would write for count pods under PreferSameZone. first numbers the first of them.
func (env *environment) sourceSlice(namespace, service string, first, count int) *discoveryv1.EndpointSlice {
	slice := build.Slice(namespace, fmt.Sprint(service, "-", first), service).ManagedBy(build.BuiltInController).Obj()
	for i := first; i < first+count; i++ {
		pod := podName(service, i)
		on := pick(env.has.nodes, pod)
		endpoint := build.Endpoint(fmt.Sprintf("10.244.%d.%d", i/250, 1+i%250)).
			NodeName(nodeName(on)).Zone(zoneOf(on)).ForZones(zoneOf(on)).Pod(namespace, pod).Obj()
		endpoint.TargetRef.UID = types.UID(fmt.Sprintf("%.18x", sha256.Sum256([]byte(pod))))
		slice.Endpoints = append(slice.Endpoints, endpoint)
	}
	slice.Annotations = map[string]string{corev1.EndpointsLastChangeTriggerTime: time.Now().UTC().Format(time.RFC3339)}
	return slice
}

// toggle changes one endpoint's readiness, and returns the new state.
func toggle(slice *discoveryv1.EndpointSlice, i int) (address string, ready bool) {
	endpoint := &slice.Endpoints[i%len(slice.Endpoints)]
	ready = !*endpoint.Conditions.Ready
	endpoint.Conditions.Ready, endpoint.Conditions.Serving = &ready, &ready
	return endpoint.Addresses[0], ready
}
