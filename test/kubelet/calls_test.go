//go:build kubelet

package kubelet

import (
	"context"
	"fmt"
	"io"
	"maps"
	"math"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/scenario"
	"toporoute.io/toporoute/test/suite"
)

// The names that callers use. With ownDomain, a caller uses the name that it built from its annotation.
const (
	mirror    = "mirrored-topology"
	inPlace   = "in-place"
	ownDomain = ""
)

func awaitRollout(ctx context.Context, namespace, deployment string) {
	GinkgoHelper()
	kubectl(ctx, "rollout", "status", "--namespace", namespace, "deployment/"+deployment, "--timeout="+patience.String())
	Eventually(func() ([]corev1.Pod, error) {
		var pods corev1.PodList
		err := c.Client.List(ctx, &pods, client.InNamespace(namespace))
		return pods.Items, err
	}).ShouldNot(ContainElement(HaveField("DeletionTimestamp", Not(BeNil()))))
}

// podsOn returns an application's ready pods on some guests.
func podsOn(ctx context.Context, app string, on ...*guest) []*corev1.Pod {
	GinkgoHelper()
	return slices.DeleteFunc(suite.Must(c.Pods(ctx, "shop", app)), func(pod *corev1.Pod) bool {
		return !build.IsReady(pod) || !slices.ContainsFunc(on, func(g *guest) bool { return g.Name == pod.Spec.NodeName })
	})
}

// caller is the pod of the Deployment till on one node.
type caller struct{ *corev1.Pod }

func callerOn(ctx context.Context, g *guest) caller {
	GinkgoHelper()
	pods := podsOn(ctx, "till", g)
	Expect(pods).To(HaveLen(1))
	return caller{pods[0]}
}

// call has the pod look a name up and make one new connection, and returns who answered.
func (from caller) call(ctx context.Context, target string) (pod, node string, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+from.Status.PodIP+":8080/call?to="+target, nil)
	if err != nil {
		return "", "", err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return "", "", err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if answer := strings.Fields(string(body)); err == nil && response.StatusCode == http.StatusOK && len(answer) == 2 {
		return answer[0], answer[1], nil
	}
	return "", "", fmt.Errorf("%s: %s calling %q: %s %s", time.Now().Format(time.StampMilli), from.Spec.NodeName, target, response.Status, body)
}

// landings counts calls by the pod that answered.
func (from caller) landings(ctx context.Context, target string, calls int) (map[string]int, error) {
	counts := map[string]int{}
	for range calls {
		pod, _, err := from.call(ctx, target)
		if err != nil {
			return nil, err
		}
		counts[pod]++
	}
	return counts, nil
}

// load is where some calls landed, with the busiest server's overload and the part that stayed in its zone, in percent.
type load struct {
	flows              scenario.Flows
	overload, locality float64
}

func (l load) String() string {
	return fmt.Sprintf("%.0f calls, overload %.0f%%, %.0f%% in their zone, %v", l.flows.Total(), l.overload, l.locality, l.flows.ByPod())
}

// callUnderLimit makes so many calls from each of some guests in turn. The busiest server must be within the default limit,
// but for four standard deviations of its count.
func callUnderLimit(ctx context.Context, target string, each int, from ...*guest) load {
	GinkgoHelper()
	var tills []caller
	for _, g := range from {
		tills = append(tills, callerOn(ctx, g))
	}
	l, calls, servers := load{flows: scenario.Flows{}}, float64(each*len(from)), len(podsOn(ctx, "web", guests...))
	for range each {
		for _, till := range tills {
			pod, node, err := till.call(ctx, target)
			Expect(err).NotTo(HaveOccurred())
			if l.flows[scenario.Flow{Node: till.Spec.NodeName, Pod: pod}]++; node == till.Spec.NodeName { // Each zone is one node.
				l.locality++
			}
		}
	}
	l.overload, l.locality = l.flows.OverloadPercent(servers), 100*l.locality/calls
	atLimit := (1 + v1alpha1.DefaultMaxOverloadPercent/100.0) / float64(servers)
	chance := 100 * float64(servers) * 4 * math.Sqrt(atLimit*(1-atLimit)/calls)
	Expect(l.overload).To(BeNumerically("<=", v1alpha1.DefaultMaxOverloadPercent+chance), "%s", l)
	return l
}

// expectLandings waits until calls reach just the servers on some guests.
func expectLandings(ctx context.Context, from *guest, target string, on ...*guest) {
	GinkgoHelper()
	var servers []string
	for _, pod := range podsOn(ctx, "web", on...) {
		servers = append(servers, pod.Name)
	}
	Expect(servers).NotTo(BeEmpty())
	Eventually(callerOn(ctx, from).landings).WithArguments(ctx, target, 60).
		Should(WithTransform(func(counts map[string]int) []string { return slices.Collect(maps.Keys(counts)) }, ConsistOf(servers)))
}

// expectNoLostCall keeps calling all three names from some guests while change runs. No call is tried twice.
func expectNoLostCall(ctx context.Context, from []*guest, change func()) {
	GinkgoHelper()
	var (
		mu            sync.Mutex
		calls, astray int
		slowest       time.Duration
		failures      []error
		callers       sync.WaitGroup
	)
	changing, stop := context.WithCancel(ctx)
	defer stop()
	for _, g := range from {
		till := callerOn(ctx, g)
		for _, target := range []string{mirror, inPlace, ownDomain} {
			callers.Go(func() {
				for ; changing.Err() == nil; time.Sleep(100 * time.Millisecond) {
					start := time.Now()
					_, node, err := till.call(ctx, target)
					mu.Lock()
					calls, slowest = calls+1, max(slowest, time.Since(start))
					if err != nil {
						failures = append(failures, err)
					} else if node != g.Name {
						astray++
					}
					mu.Unlock()
				}
			})
		}
	}
	change()
	stop()
	callers.Wait()
	AddReportEntry("calls", fmt.Sprintf("%d in all, %d failed, %d left their node; the slowest took %s", calls, len(failures), astray, slowest.Round(time.Millisecond)))
	Expect(failures).To(BeEmpty())
	Expect(calls).To(BeNumerically(">", 30))
}
