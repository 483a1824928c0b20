package faults_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/oracle"
)

// settle waits until every app's stored slices are the plan and its policy says so, and returns how long that took.
func settle(ctx context.Context, apps ...*app) time.Duration {
	GinkgoHelper()
	start := time.Now()
	for _, a := range apps {
		Eventually(a.check).WithContext(ctx).WithTimeout(90*time.Second).Should(Succeed(), "Service %s", a.name)
		if a.mode != "" {
			Eventually(a.readiness).WithContext(ctx).Should(Equal(v1alpha1.ReasonSynced), "policy %s", a.name)
		}
	}
	return since(start)
}

// readiness returns the reason of the policy's Ready condition, which is Synced only if that is true.
func (a *app) readiness(ctx context.Context) (v1alpha1.Reason, error) {
	ready, err := a.world.Condition(ctx, a.policy(), v1alpha1.ConditionReady)
	if (ready.Status == metav1.ConditionTrue) != (ready.Reason == string(v1alpha1.ReasonSynced)) {
		err = fmt.Errorf("the Ready condition is %s, with reason %s", ready.Status, ready.Reason)
	}
	return v1alpha1.Reason(ready.Reason), err
}

// check returns nil if the Service that clients call lists each pod once, and routes every node by the list.
func (a *app) check(ctx context.Context) error {
	source := a.service()
	own, err := a.listed(ctx, source, discoveryv1.LabelServiceName)
	if err != nil {
		return err
	}
	if err := a.matchPods(ctx, own); err != nil || a.mode == "" {
		return err
	}
	if a.mode == v1alpha1.ModeInPlace {
		return a.matchOracle(own)
	}
	mirror := a.mirror()
	mirrored, err := a.listed(ctx, mirror, v1alpha1.LabelMirrorOf)
	if err != nil {
		return err
	}
	if !metav1.IsControlledBy(mirror, source) {
		return errors.New("the mirror Service is an orphan")
	}
	return errors.Join(matchSource(mirrored, own), a.matchOracle(mirrored))
}

// listed reads service, and by address the endpoints of the slices that have the app's name in label.
// It fails if an address is there twice, or a slice is not that very Service's.
func (a *app) listed(ctx context.Context, service *corev1.Service, label string) (map[string]discoveryv1.Endpoint, error) {
	var list discoveryv1.EndpointSliceList
	if err := errors.Join(a.world.Refresh(ctx, service),
		a.world.Client.List(ctx, &list, client.InNamespace(a.namespace), client.MatchingLabels{label: a.name})); err != nil {
		return nil, err
	}
	endpoints := map[string]discoveryv1.Endpoint{}
	for _, slice := range list.Items {
		if !metav1.IsControlledBy(&slice, service) || slice.Labels[discoveryv1.LabelServiceName] != service.Name {
			return nil, fmt.Errorf("slice %s is an orphan", slice.Name)
		}
		for _, endpoint := range slice.Endpoints {
			if _, doubled := endpoints[endpoint.Addresses[0]]; doubled {
				return nil, fmt.Errorf("the slices of %s list %s twice", service.Name, endpoint.Addresses[0])
			}
			endpoints[endpoint.Addresses[0]] = endpoint
		}
	}
	return endpoints, nil
}

func (a *app) matchPods(ctx context.Context, endpoints map[string]discoveryv1.Endpoint) error {
	pods, err := a.world.Pods(ctx, a.namespace, a.name)
	if err != nil {
		return err
	}
	pods = slices.DeleteFunc(pods, func(pod *corev1.Pod) bool { return pod.Status.PodIP == "" })
	for _, pod := range pods {
		e, found := endpoints[pod.Status.PodIP]
		if !found || *e.Conditions.Ready != build.IsReady(pod) || *e.Conditions.Terminating != (pod.DeletionTimestamp != nil) {
			return fmt.Errorf("the Service's own slices are behind on pod %s", pod.Name)
		}
	}
	if len(pods) != len(endpoints) {
		return fmt.Errorf("the Service's own slices have %d endpoints for %d pods", len(endpoints), len(pods))
	}
	return nil
}

var errStaleMirror = errors.New("the mirror differs from its source")

func matchSource(mirrored, own map[string]discoveryv1.Endpoint) error {
	for address, want := range own {
		got := mirrored[address]
		if got.Hints, want.Hints = nil, nil; !equality.Semantic.DeepEqual(got, want) {
			return fmt.Errorf("%w: %s is lost or out of date", errStaleMirror, address)
		}
	}
	if len(mirrored) != len(own) {
		return fmt.Errorf("%w: it has %d endpoints too many", errStaleMirror, len(mirrored)-len(own))
	}
	return nil
}

// matchOracle wants every node exact. In a big rack, a node may be narrowed, or widened to its zone.
func (a *app) matchOracle(endpoints map[string]discoveryv1.Endpoint) error {
	var view oracle.Cluster
	hosts := map[string]bool{}
	for _, endpoint := range endpoints {
		view.Endpoints, hosts[*endpoint.NodeName] = append(view.Endpoints, endpoint), true
	}
	view.Nodes = slices.DeleteFunc(slices.Clone(a.world.nodes), func(node *corev1.Node) bool { return !hosts[node.Name] })
	for _, node := range a.world.nodes {
		got, want := view.Route(node), view.Wanted(a.keys, node)
		if slices.Equal(got, want) {
			continue
		}
		narrowed := !slices.ContainsFunc(got, func(address string) bool { return !slices.Contains(want, address) })
		if a.keys[0] != bigRack || !narrowed && (len(want) > 2 || !slices.Equal(got, view.Wanted(zoneList, node))) {
			return fmt.Errorf("node %s uses %v, and should use %v", node.Name, got, want)
		}
	}
	return nil
}
