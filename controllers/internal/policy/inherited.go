package policy

import (
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"toporoute.io/toporoute/api/v1alpha1"
)

// inheritance knows which policies still have an earlier leader's status.
//
// Only the leader knows why a Service has no profile, and a new one takes some intervals to find out again. Without this,
// each change of leader would turn Effective unknown and back, for any policy with a quiet Service or with no source of load.
type inheritance struct {
	// judged has the policies whose status this leader has written, or found to be right.
	judged sync.Map
}

// stands reports whether a stored status is an earlier leader's, and differs from the next only in that samples are awaited again.
func (i *inheritance) stands(policy types.NamespacedName, stored, next *v1alpha1.TopologyRoutingPolicyStatus, anyAwaited bool) bool {
	if _, judged := i.judged.Load(policy); !judged && anyAwaited && knowsWhyUnmeasured(stored) && sameButForSamples(stored, next) {
		return true
	}
	i.judged.Store(policy, struct{}{})
	return false
}

func (i *inheritance) forget(policy types.NamespacedName) { i.judged.Delete(policy) }

func knowsWhyUnmeasured(status *v1alpha1.TopologyRoutingPolicyStatus) bool {
	// No Service of an Effective policy awaits samples, whether it is listed or not.
	unlisted := len(status.Services) < int(status.GovernedServices) && meta.IsStatusConditionTrue(status.Conditions, v1alpha1.ConditionEffective)
	return unlisted || slices.ContainsFunc(status.Services, func(s v1alpha1.ServiceStatus) bool {
		return s.DemandBasis == v1alpha1.BasisUnknown && s.Reason != v1alpha1.ReasonAwaitingSamples
	})
}

func sameButForSamples(stored, next *v1alpha1.TopologyRoutingPolicyStatus) bool {
	return stored.ObservedGeneration == next.ObservedGeneration && stored.GovernedServices == next.GovernedServices &&
		slices.EqualFunc(stored.Conditions, next.Conditions, func(was, is metav1.Condition) bool {
			return was.Reason == is.Reason || is.Reason == string(v1alpha1.ReasonAwaitingSamples)
		})
}
