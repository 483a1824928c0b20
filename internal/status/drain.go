package status

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/assess"
	"toporoute.io/toporoute/internal/mirror"
	"toporoute.io/toporoute/internal/routing"
	"toporoute.io/toporoute/internal/topology"
)

// InvalidDrainEffect says what follows from a drain whose spec cannot be read.
const InvalidDrainEffect = "Until you correct that, a drain that was in force stays so, with its last end, and a new one is not applied."

// OfDrain returns a drain's status, which keeps the times of the conditions that stay as they are.
// It is false if the cluster's nodes do not show this generation of the drain.
func OfDrain(cluster routing.Cluster, object *v1alpha1.TrafficDrain, reportOf func(types.NamespacedName) *assess.Service) (v1alpha1.TrafficDrainStatus, bool) {
	nodes := cluster.Nodes()
	i := slices.IndexFunc(nodes.Drains(), func(d topology.Drain) bool { return d.Name == object.Name && d.Generation == object.Generation })
	if i < 0 {
		return object.Status, false
	}
	drain := nodes.Drains()[i]
	status := v1alpha1.TrafficDrainStatus{
		ObservedGeneration: object.Generation, Conditions: slices.Clone(object.Status.Conditions), Nodes: int32(len(drain.Nodes)), EndsAt: WritableEnd(drain),
	}
	if drain.Inactive == "" {
		countDrained(&status, cluster, nodes, drain, reportOf)
	}

	ready := condition{metav1.ConditionTrue, v1alpha1.ReasonSynced, "Everything is written."}
	if status.PendingServices > 0 {
		ready = condition{metav1.ConditionFalse, v1alpha1.ReasonPending, fmt.Sprintf("Services still to be written: %d.", status.PendingServices)}
	}
	if fault := object.Unreadable.Spec; fault != "" {
		ready = condition{metav1.ConditionFalse, v1alpha1.ReasonInvalidSpec, fault + ". " + InvalidDrainEffect}
	}
	ready.setIn(&status.Conditions, v1alpha1.ConditionReady, object.Generation)
	drainEffect(&status, drain, ready).setIn(&status.Conditions, v1alpha1.ConditionEffective, object.Generation)
	return status, true
}

// WritableEnd is nil also for an end that an offset carries out of the years that RFC 3339 can write.
func WritableEnd(drain topology.Drain) *metav1.Time {
	if until := drain.Until; !until.IsZero() && until.UTC().Year() >= 0 && until.UTC().Year() <= 9999 {
		return until
	}
	return nil
}

func countDrained(status *v1alpha1.TrafficDrainStatus, cluster routing.Cluster, nodes *topology.Index, drain topology.Drain, reportOf func(types.NamespacedName) *assess.Service) {
	own := sets.New[string]()
	for _, node := range drain.Nodes {
		own.Insert(nodes.Name(node))
	}
	for _, service := range cluster.Services("") {
		if _, isMirror := mirror.SourceOf(service); isMirror {
			continue
		}
		key := routing.KeyOf(service)
		used := routing.DrainedNodes(nodes, routing.WithoutRestored(service, cluster.Slices(key))).Intersection(own).UnsortedList()
		if len(used) == 0 {
			continue
		}
		keep := func(reason v1alpha1.Reason, message string) {
			status.Kept = append(status.Kept, v1alpha1.KeptService{Namespace: key.Namespace, Name: key.Name, Reason: reason, Message: assess.Clip(message)})
		}
		switch r := reportOf(key); {
		case !routing.Decide(cluster, service).Governed():
			status.UngovernedServices++
		case r != nil && r.Assessment.Drain.Nodes.HasAll(used...) && !r.Assessment.Drain.Reached.HasAny(used...):
			status.MovedServices++
		case r != nil && r.NotReady != "" && r.NotReady != v1alpha1.ReasonConverging:
			keep(r.NotReady, r.Notes[0].Message)
		case r == nil || r.NotReady != "" || !r.Assessment.Drain.Nodes.HasAll(used...):
			status.PendingServices++
		default:
			keep(r.Assessment.Drain.Why.Reason, r.Assessment.Drain.Why.Message)
		}
	}
	slices.SortFunc(status.Kept, func(a, b v1alpha1.KeptService) int {
		return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
	})
	status.KeptServices, status.Kept = int32(len(status.Kept)), status.Kept[:min(len(status.Kept), v1alpha1.MaxListedServices)]
}

// WhyInactive words why a drain is not applied.
func WhyInactive(reason v1alpha1.Reason) string {
	return map[v1alpha1.Reason]string{
		v1alpha1.ReasonInvalidSpec: "its spec cannot be read",
		v1alpha1.ReasonEnded:       "its time is up",
		v1alpha1.ReasonNoNodes:     "its nodeSelector matches no node",
		v1alpha1.ReasonAllNodes:    "its nodeSelector matches every node, which leaves traffic nowhere to go",
	}[reason]
}

func drainEffect(status *v1alpha1.TrafficDrainStatus, drain topology.Drain, ready condition) condition {
	ends := "It lasts until it is deleted."
	if status.EndsAt != nil {
		ends = "It ends at " + status.EndsAt.UTC().Format(time.RFC3339) + "."
	}
	switch {
	case drain.Inactive != "":
		return condition{metav1.ConditionFalse, drain.Inactive, "Nothing is drained: " + WhyInactive(drain.Inactive) + "."}
	case status.KeptServices > 0:
		first := status.Kept[0]
		return condition{metav1.ConditionFalse, v1alpha1.ReasonTrafficKept, about(first.Namespace+"/"+first.Name, first.Message, status.KeptServices) + ". " + ends}
	case ready.status != metav1.ConditionTrue:
		return ready.with(metav1.ConditionUnknown)
	}
	return condition{metav1.ConditionTrue, v1alpha1.ReasonEffective, "No governed Service sends new connections to these nodes. " + ends}
}
