package manifest

// Pods and Namespaces matter only to a policy that selects them. So a fault in one is no error:
// it leaves its kind unread, which only such a policy's Services are told.

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/demand"
	"toporoute.io/toporoute/internal/plugin/view"
)

const (
	podKind       = "Pod"
	namespaceKind = "Namespace"
)

var callerKinds = map[string]demand.Kind{podKind: demand.Pods, namespaceKind: demand.Namespaces}

// callerKind returns the kind among callerKinds that a type was meant as, or "".
func callerKind(kind metav1.TypeMeta) string {
	for known := range callerKinds {
		if strings.EqualFold(kind.Kind, known) && kind.GroupVersionKind().Group == "" {
			return known
		}
	}
	return ""
}

// givenPod is a Pod from a file. It is far smaller than an empty corev1.Pod, which only those that make calls become.
type givenPod struct {
	metav1.ObjectMeta
	Node string
	// Phase is empty if the pod has no status.
	Phase corev1.PodPhase
	Ready corev1.ConditionStatus
	// IPs and Ports, which is by name, are for working out endpoints.
	IPs   []string
	Ports map[string]int32
}

func (p *givenPod) pod() *corev1.Pod {
	return &corev1.Pod{
		ObjectMeta: p.ObjectMeta, Spec: corev1.PodSpec{NodeName: p.Node},
		Status: corev1.PodStatus{Phase: p.Phase, Conditions: []corev1.PodCondition{{Type: corev1.PodReady, Status: p.Ready}}},
	}
}

// callerMeta is the metadata that is kept.
type callerMeta struct {
	Name              string            `json:"name"`
	Namespace         string            `json:"namespace"`
	UID               types.UID         `json:"uid"`
	Labels            map[string]string `json:"labels"`
	DeletionTimestamp *metav1.Time      `json:"deletionTimestamp"`

	OwnerReferences []metav1.OwnerReference `json:"ownerReferences"`
}

type container struct {
	Ports []struct {
		Name          string `json:"name"`
		ContainerPort int32  `json:"containerPort"`
	} `json:"ports"`
}

func namedPorts(containers []container) (ports map[string]int32) {
	for _, c := range containers {
		for _, port := range c.Ports {
			if port.Name == "" || ports[port.Name] != 0 {
				continue
			}
			if ports == nil {
				ports = map[string]int32{}
			}
			ports[port.Name] = port.ContainerPort
		}
	}
	return ports
}

// decodeCaller keeps only a few fields of a Pod or a Namespace.
func (l Loader) decodeCaller(kind metav1.TypeMeta, v value) (metav1.Object, error) {
	if meant := (metav1.TypeMeta{APIVersion: "v1", Kind: callerKind(kind)}); kind != meant {
		return nil, misspelt(kind, meant)
	}
	var fields struct {
		Metadata callerMeta `json:"metadata"`
		Spec     struct {
			NodeName       string      `json:"nodeName"`
			Containers     []container `json:"containers"`
			InitContainers []container `json:"initContainers"`
		} `json:"spec"`
		Status struct {
			Phase      corev1.PodPhase `json:"phase"`
			PodIP      string          `json:"podIP"`
			PodIPs     []corev1.PodIP  `json:"podIPs"`
			Conditions []struct {
				Type   corev1.PodConditionType `json:"type"`
				Status corev1.ConditionStatus  `json:"status"`
			} `json:"conditions"`
		} `json:"status"`
	}
	if err := cmp.Or(refuseDuplicates(v), Unmarshal(v.json, &fields)); err != nil {
		return nil, err
	}
	given := fields.Metadata
	meta := metav1.ObjectMeta{Name: given.Name, UID: given.UID, Labels: given.Labels}
	if kind.Kind == namespaceKind {
		meta.Labels = labels.Merge(meta.Labels, labels.Set{corev1.LabelMetadataName: meta.Name})
		return &corev1.Namespace{ObjectMeta: meta}, requireName(&meta)
	}
	if meta.Name == "" && fields.Status.Phase == "" {
		return nil, nil // One with generateName, which is yet to run.
	}
	meta.Namespace, meta.DeletionTimestamp = cmp.Or(given.Namespace, l.Namespace), given.DeletionTimestamp
	meta.OwnerReferences = view.OnlyController(given.OwnerReferences)
	pod := &givenPod{
		ObjectMeta: meta, Node: fields.Spec.NodeName, Phase: fields.Status.Phase,
		Ports: namedPorts(append(fields.Spec.Containers, fields.Spec.InitContainers...)),
	}
	for _, address := range fields.Status.PodIPs {
		pod.IPs = append(pod.IPs, address.IP)
	}
	if pod.IPs == nil && fields.Status.PodIP != "" {
		pod.IPs = []string{fields.Status.PodIP}
	}
	for _, condition := range fields.Status.Conditions {
		if condition.Type == corev1.PodReady {
			pod.Ready = condition.Status
		}
	}
	return pod, requireName(pod)
}

// markUnread keeps the first fault of a kind. It is false for a kind in which a fault is an error.
func markUnread(objects *view.Input, kind string, fault error) bool {
	if kind == ingressType.Kind && objects.Gaps.Ingresses == nil {
		objects.Gaps.Ingresses = view.HiddenError(fmt.Sprintf("the input's Ingresses cannot be read: %v", fault))
	}
	unread, optional := callerKinds[kind]
	if optional && objects.Unread[unread] == nil {
		objects.Unread[unread] = view.HiddenError(fmt.Sprintf("the input's %ss cannot be read: %v", kind, fault))
	}
	return optional || kind == ingressType.Kind || kind == endpointsType.Kind || kind == rangeType.Kind
}

// markAbsent tells a kind that was not dumped from one of which there are none, as far as files can.
func markAbsent(objects *view.Input, all []object) {
	mark := func(unread demand.Kind, kind string) {
		if objects.Unread[unread] == nil {
			objects.Unread[unread] = view.HiddenError(fmt.Sprintf(
				"the cluster's %ss are not in the input: add the output of 'kubectl get %ss -A -o yaml'", kind, strings.ToLower(kind)))
		}
	}
	for kind, unread := range callerKinds {
		if !slices.ContainsFunc(all, func(o object) bool { return o.kind == kind }) {
			mark(unread, kind)
		}
	}
	if !slices.ContainsFunc(objects.ClusterPolicies, func(p *v1alpha1.ClusterTopologyRoutingPolicy) bool { return p.UID != "" }) {
		objects.ClusterPoliciesUnread = view.HiddenError("the cluster's cluster policies are not in the input: add the output of 'kubectl get ctrp,namespaces -o yaml'")
	}
	// A profile that is tried on a dump says nothing of other Services' profiles.
	isDump := slices.ContainsFunc(objects.Services, func(s *corev1.Service) bool { return s.UID != "" })
	if !slices.ContainsFunc(objects.Profiles, func(p *v1alpha1.TrafficProfile) bool { return p.UID != "" || !isDump }) {
		mark(demand.Profile, v1alpha1.ProfileKind)
	}
}
