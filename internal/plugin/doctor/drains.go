package doctor

import (
	"fmt"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/plugin/words"
	"toporoute.io/toporoute/internal/status"
)

// checkDrains names every drain, since one that is forgotten costs capacity for good.
func (c *checker) checkDrains() {
	if unread := c.objects.DrainsUnread; unread != nil {
		c.add(CheckDrains, Unknown, "", fmt.Sprintf("A drain would change the routes, and %v.", unread), "Run it as someone who may do that.")
	}
	var findings []Finding
	for i, drain := range c.cluster.Nodes().Drains() {
		object := c.objects.Drains[i]
		effective := meta.FindStatusCondition(object.Status.Conditions, v1alpha1.ConditionEffective)
		f := Finding{Check: CheckDrains, Status: Warning, Confidence: Certain}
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
