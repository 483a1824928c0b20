package doctor

import (
	"context"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/plugin/view"
	"toporoute.io/toporoute/internal/plugin/words"
	"toporoute.io/toporoute/internal/routing"
)

const metricsAPI = "metrics.k8s.io/v1beta1"

// checkDemand looks at the Services whose policies ask for more than a guess.
func (c *checker) checkDemand(ctx context.Context) {
	var findings []Finding
	var needMetrics, unseen []string
	before, asking := len(c.Findings), 0
	for _, key := range c.objects.Sources() {
		decision := routing.Decide(c.cluster, c.cluster.Service(key))
		if p := decision.Policy(); decision.InDoubt || p != nil && p.Invalid != nil {
			unseen = append(unseen, key.String())
			continue
		}
		by := decision.Demand().By
		if by != v1alpha1.DemandByClients && by != v1alpha1.DemandByMeasured {
			continue
		}
		asking++
		p := c.cluster.Plan(key)
		if profile, _ := c.cluster.Profile(key); by == v1alpha1.DemandByMeasured && profile != nil && profile.Unreadable.Spec != "" {
			findings = append(findings, Finding{CheckDemand, Unknown, "", fmt.Sprintf("The demand on %s is not known here: %s.", key, p.Unread), "Correct that profile."})
		} else if f, found := fallback(key, p); found {
			findings = append(findings, f)
		}
		if measured := p.Demand.Measurement; p.Demand.Unprofiled || measured != nil && measured.Source == v1alpha1.SourcePodCPU {
			needMetrics = append(needMetrics, key.String())
		}
	}
	if len(needMetrics) > 0 {
		c.checkMetricsAPI(ctx, needMetrics)
	}
	c.addFirst(CheckDemand, findings)
	c.checkConsent(ctx)
	switch {
	case len(unseen) > 0:
		c.add(CheckDemand, Unknown, "", fmt.Sprintf("The demand on %s is not known, since the policy cannot be read here.", words.Some(unseen, mostListed)),
			"Correct the policy if it is invalid, or run this as someone who may read it.")
	case asking == 0:
		c.add(CheckDemand, OK, Certain, "No Service's demand is from clients or measured.", "")
	case len(c.Findings) == before:
		c.add(CheckDemand, OK, Certain, fmt.Sprintf("The demand on %s is from clients or measured, as asked.", words.Count(asking, "Service")), "")
	}
}

// fallback prefers the operator's word, since it has other rights, and knows why a source is silent.
func fallback(key types.NamespacedName, p *view.Plan) (Finding, bool) {
	guess := func(cause string) (Finding, bool) {
		fix := fmt.Sprintf("Clear that cause: until then the limit holds only if all nodes send alike. kubectl toporoute explain %s -n %s gives the worst case.",
			key.Name, key.Namespace)
		return Finding{CheckDemand, Warning, Certain, fmt.Sprintf("%s has fallen back to a guess: %s.", key, cause), fix}, true
	}
	switch reported := p.Reported; {
	case reported != nil && reported.DemandBasis == v1alpha1.BasisGuessed:
		return guess(reported.Message)
	case p.Unread != "" && (reported == nil || reported.DemandBasis == ""):
		return Finding{CheckDemand, Unknown, "", fmt.Sprintf("The demand on %s is not known here, so its hints are not checked: %s.", key, p.Unread),
			"Run it as someone who may list that."}, true
	case p.Unread == "" && p.Demand.Basis == v1alpha1.BasisGuessed:
		return guess(p.Demand.Notes[len(p.Demand.Notes)-1].Message)
	}
	return Finding{}, false
}

// checkMetricsAPI is for Services that have no profile, or one from pods' CPU.
func (c *checker) checkMetricsAPI(ctx context.Context, services []string) {
	switch _, err := c.client.ServerResourcesForGroupVersionWithContext(ctx, metricsAPI); {
	case apierrors.IsNotFound(err), apierrors.IsServiceUnavailable(err):
		c.add(CheckDemand, Warning, Certain,
			fmt.Sprintf("The API server does not serve %s, so pods' CPU cannot be measured for %s.", metricsAPI, words.Some(services, 3)),
			"Install or repair metrics-server, give the manager a Prometheus query that covers them, or write their TrafficProfiles.")
	case err != nil:
		c.unknown(CheckDemand, err)
	}
}
