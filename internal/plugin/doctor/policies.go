package doctor

import (
	"fmt"
	"path"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/plugin/summary"
	"toporoute.io/toporoute/internal/policy"
)

// checkObjects names our objects that cannot be read.
func (c *checker) checkObjects() {
	if err := c.objects.Gaps.Profiles; err != nil {
		c.unknown(CheckObjects, err)
	}
	if unread := c.objects.ClusterPoliciesUnread; unread != nil {
		c.unknown(CheckObjects, fmt.Errorf("cluster policies are not checked: %w", unread))
	}
	for _, f := range c.cluster.Faults {
		c.add(CheckObjects, Warning, Certain, f.Message(), f.Fix())
	}
}

// checkPolicies passes on what the operator says of the policies that are not Effective.
func (c *checker) checkPolicies() {
	var findings []summary.Finding
	note := func(kind string, object policy.Object) {
		effective := meta.FindStatusCondition(object.GetStatus().Conditions, v1alpha1.ConditionEffective)
		if object.GetUnreadable().Spec == "" && effective != nil && effective.Status == metav1.ConditionFalse && effective.ObservedGeneration == object.GetGeneration() {
			findings = append(findings, newFinding(
				CheckServices, Warning, Certain,
				fmt.Sprintf("%s %s is not Effective. %s.", kind, path.Join(object.GetNamespace(), object.GetName()), strings.TrimSuffix(effective.Message, ".")),
				"Do as it says. kubectl toporoute plan -f FILE tries a change first.",
			))
		}
	}
	for _, p := range c.objects.Policies {
		note("Policy", p)
	}
	for _, p := range c.objects.ClusterPolicies {
		if c.options.Namespace == "" {
			note("Cluster policy", p)
		}
	}
	if unread := c.objects.ClusterPoliciesUnread; unread != nil &&
		slices.ContainsFunc(c.objects.Services, func(s *corev1.Service) bool { return s.Annotations[v1alpha1.AnnotationClusterPolicy] != "" }) {
		findings = append(findings, newFinding(
			CheckServices, Unknown, "", fmt.Sprintf("Of the Services under a cluster policy, only mirrors' endpoints were checked: %v.", unread), "Run it as someone who may do that.",
		))
	}
	c.addFirst(CheckServices, findings)
}
