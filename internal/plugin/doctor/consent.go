package doctor

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"
	"k8s.io/apimachinery/pkg/util/sets"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/plugin/summary"
	"toporoute.io/toporoute/internal/plugin/words"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/routing"
)

// checkConsent names the namespaces whose callers a policy selects and may not count. Its status must not tell of them.
func (c *checker) checkConsent(ctx context.Context) {
	var all []*policy.Client
	byPolicy := make([][]*policy.Client, len(c.objects.Policies))
	for i, object := range c.objects.Policies {
		byPolicy[i] = withoutConsent(policy.Compile(object))
		all = append(all, byPolicy[i]...)
	}
	callers := routing.NewSnapshot(c.client.Callers(ctx, all))
	pods, unread := callers.Pods()
	var findings []summary.Finding
	for i, object := range c.objects.Policies {
		lacking := sets.New[string]()
		for _, client := range byPolicy[i] {
			namespaces, err := callers.Namespaces(client.Namespaces)
			unread = cmp.Or(err, unread)
			for _, namespace := range namespaces {
				pods.Select(namespace, client.Pods, func(string, string) { lacking.Insert(namespace) })
			}
		}
		if names := sets.List(lacking); len(names) > 0 {
			findings = append(findings, newFinding(
				CheckDemand, Warning, Certain,
				fmt.Sprintf("Policy %s/%s selects callers in %s without the label %s=true, and does not count them: %s.",
					object.Namespace, object.Name, words.Count(len(names), "namespace"), v1alpha1.LabelCountCallers, words.Some(names, 4*mostListed)),
				fmt.Sprintf("If their owners agree: kubectl label namespace %s %s=true --overwrite", strings.Join(names, " "), v1alpha1.LabelCountCallers),
			))
		}
	}
	c.addFirst(CheckDemand, findings)
	if unread != nil {
		c.unknown(CheckDemand, fmt.Errorf("whether callers run in a namespace without the label %s is not known: %w", v1alpha1.LabelCountCallers, unread))
	}
}

// withoutConsent turns a policy's clients into ones that select just the namespaces that are left out for want of the label.
func withoutConsent(p *policy.Policy) (clients []*policy.Client) {
	if p.Invalid != nil || p.Spillover == nil {
		return nil
	}
	unlabelled, _ := labels.NewRequirement(v1alpha1.LabelCountCallers, selection.NotEquals, []string{"true"})
	others, _ := labels.NewRequirement(corev1.LabelMetadataName, selection.NotEquals, []string{p.Namespace}) // A stored name is a valid value.
	for _, client := range p.Spillover.Demand.Clients {
		if written, is := client.Namespaces.(policy.Consenting); is {
			clients = append(clients, &policy.Client{Pods: client.Pods, Namespaces: written.Add(*unlabelled, *others)})
		}
	}
	return clients
}
