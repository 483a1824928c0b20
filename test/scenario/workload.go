package scenario

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/cluster"
)

// parallelCreates is how many pods Start creates at once.
const parallelCreates = 8

// Workload is a set of pods with one app label. One goroutine at a time may change it.
type Workload struct {
	Cluster         *cluster.Cluster
	Namespace, Name string
	// Pods is those that were started and not removed, oldest first.
	Pods []*corev1.Pod

	named int
}

// NewWorkload makes the namespace if need be, and no pod yet. An empty namespace means a new one, and an empty name means cart.
func NewWorkload(ctx context.Context, c *cluster.Cluster, namespace, name string) (w *Workload, err error) {
	if namespace == "" {
		namespace, err = c.NewNamespace(ctx)
	} else {
		err = client.IgnoreAlreadyExists(c.Create(ctx, build.Namespace(namespace)))
	}
	return &Workload{Cluster: c, Namespace: namespace, Name: cmp.Or(name, "cart")}, err
}

// NewPod starts to build the workload's next pod, for Start.
func (w *Workload) NewPod(node string) *build.PodBuilder {
	w.named++
	return build.Pod(w.Namespace, fmt.Sprint(w.Name, "-", w.named)).App(w.Name).On(node)
}

// NewService starts to build a Service that selects the workload's pods, for Expose.
func (w *Workload) NewService(name string) *build.ServiceBuilder {
	return build.Service(w.Namespace, name).App(w.Name)
}

// Start creates pods. It adds them to Pods only if all were created.
func (w *Workload) Start(ctx context.Context, builders ...*build.PodBuilder) error {
	var group errgroup.Group
	group.SetLimit(parallelCreates)
	pods := make([]*corev1.Pod, len(builders))
	for i, builder := range builders {
		pods[i] = builder.Obj()
		pods[i].Spec.TerminationGracePeriodSeconds = new(int64(0)) // No kubelet would end it when its namespace goes.
		group.Go(func() error { return w.Cluster.Create(ctx, pods[i]) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	w.Pods = append(w.Pods, pods...)
	return nil
}

// StartOn starts a ready pod on each of the named nodes.
func (w *Workload) StartOn(ctx context.Context, nodes ...string) error {
	builders := make([]*build.PodBuilder, len(nodes))
	for i, node := range nodes {
		builders[i] = w.NewPod(node)
	}
	return w.Start(ctx, builders...)
}

// Remove deletes pods at once.
func (w *Workload) Remove(ctx context.Context, pods ...*corev1.Pod) error {
	w.Pods = slices.DeleteFunc(slices.Clone(w.Pods), func(pod *corev1.Pod) bool { return slices.Contains(pods, pod) })
	for _, pod := range pods {
		if err := w.Cluster.DeletePod(ctx, pod); err != nil {
			return err
		}
	}
	return nil
}

// On returns the pods on the named nodes.
func (w *Workload) On(nodes ...string) []*corev1.Pod {
	return slices.DeleteFunc(slices.Clone(w.Pods), func(pod *corev1.Pod) bool { return !slices.Contains(nodes, pod.Spec.NodeName) })
}

// Addresses returns the pods' primary addresses, sorted.
func Addresses(pods ...*corev1.Pod) []string {
	addresses := make([]string, len(pods))
	for i, pod := range pods {
		addresses[i] = pod.Status.PodIP
	}
	slices.Sort(addresses)
	return addresses
}
