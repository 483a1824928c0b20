package addresses_test

import (
	"testing"

	. "github.com/onsi/gomega"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"toporoute.io/toporoute/internal/addresses"
)

func TestRangesThatOverlapCountOnceAndThoseThatEndNotAtAll(t *testing.T) {
	of := func(cidrs ...string) *networkingv1.ServiceCIDR {
		return &networkingv1.ServiceCIDR{Spec: networkingv1.ServiceCIDRSpec{CIDRs: cidrs}}
	}
	g, ending := NewWithT(t), of("10.99.0.0/16")
	ending.DeletionTimestamp = new(metav1.Now())
	g.Expect(addresses.Size([]*networkingv1.ServiceCIDR{of("10.96.0.128/25"), of("10.96.0.0/24", "fd00::/120"), of("10.97.0.0/28"), ending})).
		To(Equal(addresses.Count{"IPv4": 254 + 14, "IPv6": 255}))
	g.Expect(addresses.Size([]*networkingv1.ServiceCIDR{of("fd00::/48")})).To(And(HaveLen(1), HaveEach(BeNumerically(">", 1e6))))
}

func TestATenthIsLeftToOthersWithinBounds(t *testing.T) {
	for size, room := range map[int]int{6: 0, 14: 6, 254: 229, 65534: 65278} {
		NewWithT(t).Expect(addresses.Room(size, 0)).To(Equal(room), "of %d", size)
	}
}
