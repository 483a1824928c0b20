package placement_test

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/cluster"
	"toporoute.io/toporoute/test/suite"
)

// workload is a Deployment's callers and cap, and where it should be with 15 pods and with 6, worked out by hand.
type workload struct {
	callers        counts
	maxZonePercent int32
	up, down       counts
}

var workloads = []workload{
	{nil, 0, counts{"a": 5, "b": 5, "c": 5}, counts{"a": 2, "b": 2, "c": 2}},
	{counts{"a": 10, "b": 30, "c": 60}, 50, counts{"a": 2, "b": 5, "c": 8}, counts{"a": 1, "b": 2, "c": 3}},
	{counts{"a": 80, "b": 15, "c": 5}, 0, counts{"a": 5, "b": 5, "c": 5}, counts{"a": 2, "b": 2, "c": 2}},
	{counts{"b": 45, "c": 55}, 50, counts{"b": 7, "c": 8}, counts{"b": 3, "c": 3}},
	{counts{"a": 5, "b": 80, "c": 15}, 100, counts{"a": 1, "b": 12, "c": 2}, counts{"b": 5, "c": 1}},
}

// autoscale has the real autoscaler bring a Deployment to a size. With no metrics, it goes by its bounds.
func autoscale(ctx context.Context, namespace, name string, replicas int32) {
	GinkgoHelper()
	autoscaler := &autoscalingv2.HorizontalPodAutoscaler{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name}, Spec: autoscalingv2.HorizontalPodAutoscalerSpec{
		ScaleTargetRef: autoscalingv2.CrossVersionObjectReference{APIVersion: "apps/v1", Kind: "Deployment", Name: name}, MinReplicas: &replicas, MaxReplicas: replicas,
	}}
	Expect(client.IgnoreAlreadyExists(c.Client.Create(ctx, autoscaler))).To(Succeed())
	Expect(c.Client.Patch(ctx, autoscaler, client.RawPatch(types.MergePatchType, fmt.Appendf(nil, `{"spec":{"minReplicas":%d,"maxReplicas":%[1]d}}`, replicas)))).To(Succeed())
}

func farthest(a, b counts) (pods int) {
	for _, zone := range []string{"a", "b", "c"} {
		pods = max(pods, a[zone]-b[zone], b[zone]-a[zone])
	}
	return pods
}

var _ = DescribeTable("Deployments that scale up, roll and scale down", func(ctx context.Context, replicas, allowed int) {
	deployments, cycles := len(workloads), 1
	if *full {
		deployments, cycles = 10, 5
	}
	var managers []*cluster.Manager
	for range replicas {
		managers = append(managers, suite.StartManager(ctx, c, cluster.ManagerOptions{LeaderElect: replicas > 1}))
	}
	unplaced, recording := newNamespace(ctx), c.Record()
	each := func(do func(namespace, name string, w workload)) {
		for i := range deployments {
			if do(ns, fmt.Sprint("app-", i), workloads[i%len(workloads)]); *full || i == 0 {
				do(unplaced, fmt.Sprint("app-", i), workload{down: workloads[0].down})
			}
		}
	}
	// settleAll waits for every Deployment, and then for the costs.
	settleAll := func(replicas int32) {
		each(func(namespace, name string, _ workload) {
			Eventually(func() (*int32, error) {
				d := &appsv1.Deployment{}
				err := c.Client.Get(ctx, client.ObjectKey{Namespace: namespace, Name: name}, d)
				return d.Spec.Replicas, err
			}).Should(HaveValue(Equal(replicas)))
		})
		Expect(c.AwaitRollouts(ctx, unplaced)).To(Succeed())
		settle(ctx)
		Eventually(func() bool {
			before := len(podPatches(recording))
			time.Sleep(600 * time.Millisecond)
			return len(podPatches(recording)) == before
		}).Should(BeTrue())
	}
	each(func(namespace, name string, w workload) {
		if create(ctx, build.Service(namespace, name).Obj()); namespace == unplaced {
			return
		}
		create(ctx, build.Policy(ns, name).Services(name).Mode(v1alpha1.ModeInPlace).Placement(w.maxZonePercent).Obj())
		if w.callers != nil {
			create(ctx, calledFrom(name, w.callers))
			Eventually(recordOf).WithArguments(ctx, name).Should(ContainSubstring("="))
		}
		Eventually(tryPod).WithArguments(ctx, name).ShouldNot(BeEmpty())
	})
	each(func(namespace, name string, _ workload) { create(ctx, build.Deployment(namespace, name, 6)) })
	settleAll(6)

	exact, off, missed, unplacedEven, unplacedWorst := 0, counts{}, 0, 0, 0
	note := func(stage string, wanted func(workload) counts) {
		each(func(namespace, name string, w workload) {
			if namespace != ns {
				return
			}
			// On a busy machine the webhook can miss its one second, and that pod lands anywhere.
			pods := suite.Must(c.Pods(ctx, ns, name))
			if slices.ContainsFunc(pods, func(pod *corev1.Pod) bool { return pod.Spec.Affinity == nil }) {
				missed++
				return
			}
			got := suite.Must(c.PodsByZone(ctx, ns, name))
			if off[stage] = max(off[stage], farthest(got, wanted(w))); !maps.Equal(got, wanted(w)) {
				GinkgoWriter.Printf("after a %s, %s is at %v, and should be at %v\n", stage, name, got, wanted(w))
				for _, pod := range pods {
					GinkgoWriter.Printf("  %s, made at %s, prefers %s and is on %s\n",
						pod.Name, pod.CreationTimestamp.Format(time.TimeOnly), pod.Annotations[v1alpha1.AnnotationPreferredZone], pod.Spec.NodeName)
				}
			}
		})
	}
	for range cycles {
		each(func(namespace, name string, _ workload) { autoscale(ctx, namespace, name, 15) })
		settleAll(15)
		note("scale-up", func(w workload) counts { return w.up })
		each(func(namespace, name string, _ workload) { Expect(c.Restart(ctx, namespace, name)).To(Succeed()) })
		settleAll(15)
		note("rollout", func(w workload) counts { return w.up })
		each(func(namespace, name string, _ workload) { autoscale(ctx, namespace, name, 6) })
		settleAll(6)
		each(func(namespace, name string, w workload) {
			switch got := suite.Must(c.PodsByZone(ctx, namespace, name)); {
			case namespace == ns:
				Expect(farthest(got, w.down)).To(BeNumerically("<=", allowed), "%s is at %v, and should be at %v", name, got, w.down)
				exact += 1 - min(1, farthest(got, w.down))
			case maps.Equal(got, w.down):
				unplacedEven++
			default:
				unplacedWorst = max(unplacedWorst, farthest(got, w.down))
			}
		})
	}

	created, patches := len(suite.Must(recording.Requests()).Verb("create").On("pods").In(ns).Succeeded()), podPatches(recording)
	AddReportEntry("result", fmt.Sprintf("%d of %d cycles ended at their wanted counts; worst distance before that: %v, besides %d with a pod that the webhook missed; "+
		"without placement, %d ended even and the worst was %d pods off; "+
		"%d patches for %d pods", exact, deployments*cycles, off, missed, unplacedEven, unplacedWorst, len(patches), created))
	Expect(len(patches)).To(BeNumerically("<=", 2*created))
	Expect(patches.In(unplaced)).To(BeEmpty())
	if replicas == 1 {
		Expect(off).To(HaveEach(BeZero()))
	}
	for _, m := range managers {
		Expect(m.Metric(ctx, "toporoute_webhook_requests_total", "webhook=mutate-pod", "outcome=patched")).To(BeNumerically(">", 0), "every replica answers")
	}
},
	Entry("end at their wanted counts", 1, 0),
	Entry("end within a pod of them with two replicas answering", 2, 1),
)
