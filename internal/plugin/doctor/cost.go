package doctor

import (
	"context"
	"math"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"toporoute.io/toporoute/internal/plugin/fleet"
	"toporoute.io/toporoute/internal/plugin/live"
)

const managerSelector = "app.kubernetes.io/name=toporoute"

// checkInPlaceCost counts every namespace that it may read, even with -n, since they all share one controller.
func (c *checker) checkInPlaceCost(ctx context.Context) {
	all := fleet.Outside(ctx, c.client, []string{c.options.Namespace})
	all.Members = append(all.Members, fleet.Stored(c.objects.Objects)...)
	if len(all.Members) == 0 && all.Unread == "" {
		return
	}
	cost := all.Cost(c.rates(ctx))
	switch c.InPlaceCost = cost; {
	case cost.Warning:
		c.add(CheckInPlaceCost, Warning, Likely, cost.Harm()+" "+cost.Summary(), cost.Remedy())
	case cost.Unread != "":
		c.add(CheckInPlaceCost, Unknown, "", cost.Summary(), "Run it as someone who may list Services and EndpointSlices in every namespace.")
	default:
		c.add(CheckInPlaceCost, OK, Likely, cost.Summary(), "")
	}
}

// rates reads the limits from the two programs' arguments. The report marks a default that stands in for what cannot be read,
// as on a managed control plane.
func (c *checker) rates(ctx context.Context) fleet.Rates {
	rates := fleet.DefaultRates
	pods, _ := live.List[corev1.Pod](ctx, c.client, "kube-controller-manager's pods", "component=kube-controller-manager", c.client.CoreV1().Pods(metav1.NamespaceSystem).List, nil)
	for i, pod := range pods {
		if own := controllerRates(pod.Spec); i == 0 || own.ControllerQPS < rates.ControllerQPS { // Any of them may lead.
			rates = own
		}
	}
	managers, _ := c.deployments(ctx, c.install.Namespace, managerSelector)
	for _, manager := range managers {
		if budget, set := numberFlag(manager.Spec.Template.Spec, "in-place-budget"); set {
			rates.Budget, rates.BudgetSeen = budget, true
		}
	}
	return rates
}

func controllerRates(pod corev1.PodSpec) fleet.Rates {
	rates := fleet.DefaultRates
	if qps, set := numberFlag(pod, "kube-api-qps"); set && qps > 0 {
		rates.ControllerQPS, rates.ControllerSeen = qps, true
	}
	if burst, set := numberFlag(pod, "kube-api-burst"); set && burst > 0 {
		rates.ControllerBurst, rates.ControllerSeen = burst, true
	}
	return rates
}

func numberFlag(pod corev1.PodSpec, name string) (float64, bool) {
	number, err := strconv.ParseFloat(flagOf(pod, name), 64)
	return number, err == nil && number >= 0 && !math.IsInf(number, 0)
}
