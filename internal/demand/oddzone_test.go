package demand_test

import (
	"testing"

	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/types"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/demand"
)

func TestOnlyAZoneThatIsOddInSeveralOfOurProfilesIsSuspect(t *testing.T) {
	profile := func(name, zone string, cause v1alpha1.UnexplainedLoad) *v1alpha1.TrafficProfile {
		p := &v1alpha1.TrafficProfile{Status: v1alpha1.TrafficProfileStatus{Unexplained: cause, OddZone: zone}}
		p.Name = name
		p.Annotations = map[string]string{v1alpha1.AnnotationMeasuredSpec: demand.SpecHash(p)}
		return p
	}
	foreign := profile("foreign", "c", v1alpha1.ColdZone)
	foreign.Annotations = nil
	NewWithT(t).Expect(demand.OddZones([]*v1alpha1.TrafficProfile{
		profile("cart", "b", v1alpha1.ColdZone), profile("pay", "b", v1alpha1.HotZone), profile("db", "c", v1alpha1.ColdZone), foreign,
	})).To(Equal([]demand.OddZone{{Name: "b", Cold: []types.NamespacedName{{Name: "cart"}}, Hot: []types.NamespacedName{{Name: "pay"}}}}))
}
