package doctor

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	authorizationv1 "k8s.io/api/authorization/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apiserver/pkg/authentication/serviceaccount"
	"k8s.io/apiserver/pkg/authentication/user"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/plugin/live"
	"toporoute.io/toporoute/internal/plugin/summary"
	"toporoute.io/toporoute/internal/plugin/words"
	"toporoute.io/toporoute/internal/status"
)

// checkDrains names every drain, since one that is forgotten costs capacity for good.
func (c *checker) checkDrains() {
	if unread := c.objects.Gaps.Drains; unread != nil {
		c.add(CheckDrains, Unknown, "", fmt.Sprintf("A drain would change the routes, and %v.", unread), "Run it as someone who may do that.")
	}
	var findings []summary.Finding
	for i, drain := range c.cluster.Nodes().Drains() {
		object := c.objects.Drains[i]
		effective := meta.FindStatusCondition(object.Status.Conditions, v1alpha1.ConditionEffective)
		f := summary.Finding{Check: CheckDrains, Severity: Warning, Confidence: Certain}
		switch {
		case object.Unreadable.String() != "": // checkObjects has named it.
			continue
		case effective == nil || effective.ObservedGeneration != object.Generation:
			f.Message, f.Fix = fmt.Sprintf("No manager has reported on drain %s.", drain.Name), "Look again. If that lasts, get a manager running that knows TrafficDrains."
		case drain.Inactive != "":
			f.Message, f.Fix = fmt.Sprintf("Drain %s drains nothing: %s.", drain.Name, status.WhyInactive(drain.Inactive)), "Correct it, or run kubectl delete trafficdrain "+drain.Name
		case effective.Status != metav1.ConditionTrue:
			f.Message, f.Fix = fmt.Sprintf("Drain %s is not complete. %s", drain.Name, effective.Message), "See kubectl describe trafficdrain "+drain.Name
		default:
			c.add(CheckDrains, OK, Certain, fmt.Sprintf("Drain %s takes %s. %s", drain.Name, words.Count(len(drain.Nodes), "node"), effective.Message), "")
			continue
		}
		findings = append(findings, f)
	}
	c.addFirst(CheckDrains, findings)
}

// checkDrainAccess asks about the manager's ServiceAccount. It has nothing to say if the user may not ask.
func (c *checker) checkDrainAccess(ctx context.Context) {
	if len(c.install.Hooks) == 0 || !c.client.MayServe(ctx, live.DrainResource) {
		return
	}
	namespace, account, confidence := c.install.Namespace, live.ManagerName, Likely // One outside the cluster may run as someone else.
	if deployment, err := c.client.AppsV1().Deployments(namespace).Get(ctx, live.ManagerName, metav1.GetOptions{}); err == nil {
		account, confidence = cmp.Or(deployment.Spec.Template.Spec.ServiceAccountName, "default"), Certain
	}
	for _, verb := range []string{"list", "watch"} {
		review, err := c.client.AuthorizationV1().SubjectAccessReviews().Create(ctx, &authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{
			User: serviceaccount.MakeUsername(namespace, account), Groups: append(serviceaccount.MakeGroupNames(namespace), user.AllAuthenticated),
			ResourceAttributes: &authorizationv1.ResourceAttributes{Verb: verb, Group: live.DrainResource.Group, Resource: live.DrainResource.Resource},
		}}, metav1.CreateOptions{})
		if err == nil && !review.Status.Allowed {
			c.add(CheckDrains, Warning, confidence,
				fmt.Sprintf("The manager's ServiceAccount %s/%s may not %s TrafficDrains, so drain and undrain may have no effect. "+
					"It keeps the drains that it last recorded, in the annotation %s of its Lease.", namespace, account, verb, v1alpha1.AnnotationDrains), fixInstall)
			c.drainDoubt = errors.New("the manager may not " + verb + " TrafficDrains")
			return
		}
	}
}
