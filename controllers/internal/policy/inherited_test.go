package policy

import (
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"toporoute.io/toporoute/api/v1alpha1"
)

func TestANewLeaderKeepsAnEffectiveStatusThatListsNoServiceWhileItAwaitsSamples(t *testing.T) {
	status := func(effective metav1.ConditionStatus, reason v1alpha1.Reason) *v1alpha1.TopologyRoutingPolicyStatus {
		return &v1alpha1.TopologyRoutingPolicyStatus{
			GovernedServices: 3, Conditions: []metav1.Condition{{Type: v1alpha1.ConditionEffective, Status: effective, Reason: string(reason)}},
		}
	}
	effective, awaiting := status(metav1.ConditionTrue, v1alpha1.ReasonEffective), status(metav1.ConditionUnknown, v1alpha1.ReasonAwaitingSamples)
	var inherited inheritance
	fleet := types.NamespacedName{Name: "fleet"}
	if !inherited.stands(fleet, effective, awaiting, true) {
		t.Error("a change of leader turns Effective unknown")
	}
	if inherited.stands(fleet, effective, effective, false) || inherited.stands(fleet, effective, awaiting, true) {
		t.Error("a status stands that this leader has judged")
	}
}
