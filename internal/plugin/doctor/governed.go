package doctor

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/mirror"
	"toporoute.io/toporoute/internal/plugin/summary"
	"toporoute.io/toporoute/internal/plugin/words"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/routing"
)

// governed is a governed Service as it is stored, which is what other programs act on.
type governed struct {
	*policy.Decision
	source *corev1.Service
	// mirror is nil if there is none of ours. Of several domains' Services with an address, the first stands for all.
	mirror *corev1.Service
}

// findGoverned goes by a Service's records where its policy cannot be seen.
func (c *checker) findGoverned() {
	for _, service := range c.objects.Services {
		decision := routing.Decide(c.cluster, service)
		if decision.InDoubt {
			decision = policy.Recorded(service)
		}
		if decision.Governed() {
			c.governed = append(c.governed, c.governedBy(decision, service))
		}
	}
}

func (c *checker) governedBy(decision *policy.Decision, source *corev1.Service) governed {
	g := governed{Decision: decision, source: source}
	if stored := c.cluster.Service(routing.MirrorKey(routing.KeyOf(source))); stored != nil && mirror.OwnsService(stored, source.Name) {
		g.mirror = stored
	}
	if names := routing.DomainNames(c.cluster, routing.KeyOf(source)); len(names) > 0 && (g.mirror == nil || g.Mode == v1alpha1.ModePerDomain) {
		stored := c.cluster.Service(types.NamespacedName{Namespace: source.Namespace, Name: slices.Min(names)})
		if stored != nil && mirror.OwnsService(stored, source.Name) && !policy.IsHeadless(stored) {
			g.mirror = stored
		}
	}
	return g
}

// hinted returns the Service whose slices have our hints, or nil.
func (g governed) hinted() *corev1.Service {
	switch {
	case g.Mode == v1alpha1.ModeInPlace:
		return g.source
	case g.Mode == v1alpha1.ModeMirror && !g.Keys.HostOnly(), g.Mode == v1alpha1.ModePerDomain && g.Keys[0] != g.DomainKey:
		return g.mirror
	}
	return nil
}

// defaulted reports whether the source's trafficDistribution is our default.
func (g governed) defaulted() bool {
	value := distribution(g.source)
	return value != "" && value == g.source.Annotations[v1alpha1.AnnotationDefaultedTrafficDistribution]
}

func distribution(service *corev1.Service) string {
	return ptr.Deref(service.Spec.TrafficDistribution, "")
}

// affected is the Services that one finding is about.
type affected []*corev1.Service

// where collects, for each governed Service, the one that pick returns along with true. It leaves out nil.
func (c *checker) where(pick func(governed) (*corev1.Service, bool)) affected {
	var found affected
	for _, g := range c.governed {
		if service, is := pick(g); is && service != nil {
			found = append(found, service)
		}
	}
	return found
}

func (a affected) String() string {
	names := make([]string, len(a))
	for i, service := range a {
		names[i] = routing.KeyOf(service).String()
	}
	return words.Some(names, mostListed)
}

// about adds an inferred finding, whose message has a %s for the Services. It adds nothing if there are none.
func (c *checker) about(services affected, check summary.Check, status summary.Severity, message, fix string) {
	if len(services) > 0 {
		c.add(check, status, Likely, fmt.Sprintf(message, services), fix)
	}
}
