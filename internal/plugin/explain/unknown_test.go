package explain_test

import (
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/routing"
	"toporoute.io/toporoute/test/build"
)

func TestItNamesWhatIsNotKnownOrNotSteered(t *testing.T) {
	nowhere := func() *build.EndpointBuilder { return build.Endpoint("192.0.2.1") }
	older := build.Node("old").Obj()
	older.Labels[corev1.LabelFailureDomainBetaZone] = "a"
	exposed := func(kind corev1.ServiceType, policy corev1.ServiceExternalTrafficPolicy) routing.Objects {
		o := objects(three, cart(), on(1, a1))
		o.Services[0].Spec.Type, o.Services[0].Spec.ExternalTrafficPolicy = kind, policy
		return o
	}
	olderAuto := func() routing.Objects {
		return objects(three, cart().Annotation("service.kubernetes.io/topology-aware-hints", "auto"), on(1, a1))
	}

	for name, c := range map[string]struct {
		objects         routing.Objects
		wanted, refused string
	}{
		"an endpoint on no node":   {objects(three, cart(), nowhere()), "neither a zone nor a known node is given for 1 ready endpoint: 192.0.2.1", "no node has"},
		"the same, under a list":   {governed(objects(three, cart(), nowhere()), nearby()), "whether it crosses zones is not known", "keeps"},
		"half of the endpoints":    {objects(three, cart(), on(1, a1), nowhere()), "67% crosses zones, leaving out the 50% that has an end with no known zone", "83%"},
		"a node with no zone":      {objects([]*corev1.Node{a1, bare}, cart(), on(1, a1)), "topology.kubernetes.io/zone is missing on 1 node: bare", "50% crosses"},
		"the older zone label":     {objects([]*corev1.Node{older}, cart(), on(1, older)), "only the older label", "% crosses"},
		"a headless Service":       {objects(three, cart().Headless().TrafficDistribution("PreferClose"), on(1, a1).ForZones("a")), "PerDomain mode reaches it", "PreferClose"},
		"a load balancer":          {exposed(corev1.ServiceTypeLoadBalancer, corev1.ServiceExternalTrafficPolicyCluster), "If it targets nodes, kube-proxy routes it", "Local"},
		"a Local node port":        {exposed(corev1.ServiceTypeNodePort, corev1.ServiceExternalTrafficPolicyLocal), "externalTrafficPolicy: Local keeps it", "kube-proxy routes"},
		"the older Auto, in place": {governed(olderAuto(), nearby()), "topology-aware-hints: auto asks Kubernetes", "topology-mode"},
		"the older Auto, native":   {governed(olderAuto(), nearby().Mode(v1alpha1.ModeNative)), "topology-aware-hints: auto overrides it", "topology-mode"},
	} {
		if got := strings.Join(strings.Fields(show(t, c.objects, "", false)), " "); !strings.Contains(got, c.wanted) || strings.Contains(got, c.refused) {
			t.Errorf("%s: wanted %q, and not %q, in: %s", name, c.wanted, c.refused, got)
		}
	}
}
