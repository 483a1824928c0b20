// Package addresses keeps our Services from taking the last of a cluster's Service addresses.
package addresses

import (
	"cmp"
	"net/netip"
	"slices"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
)

// A tenth of a range is left to others, within these bounds.
const (
	MinReserve = 8
	MaxReserve = 256
)

// plenty stands for any larger range, of which no cluster can hold as many Services.
const plenty = 1 << 24

// Count is a number of addresses for each family.
type Count map[corev1.IPFamily]int

// Add counts the addresses that a Service has, or with a sign of -1 takes them off. service may be nil.
func (c Count) Add(service *corev1.Service, sign int) {
	for _, family := range FamiliesOf(service) {
		c[family] += sign
	}
}

// FamiliesOf lists the families in which a Service, which may be nil, has or will get an address. One that names none is taken for IPv4.
func FamiliesOf(service *corev1.Service) []corev1.IPFamily {
	switch {
	case service == nil, service.Spec.ClusterIP == corev1.ClusterIPNone, service.Spec.Type == corev1.ServiceTypeExternalName:
		return nil
	case len(service.Spec.IPFamilies) == 0:
		return []corev1.IPFamily{corev1.IPv4Protocol}
	}
	return service.Spec.IPFamilies
}

// Size counts the addresses that some ranges can give. A family with no range is left out, since its size is not known.
func Size(ranges []*networkingv1.ServiceCIDR) Count {
	var prefixes []netip.Prefix
	for _, r := range ranges {
		for _, text := range r.Spec.CIDRs {
			if prefix, err := netip.ParsePrefix(text); err == nil && r.DeletionTimestamp == nil {
				prefixes = append(prefixes, prefix)
			}
		}
	}
	// Two prefixes overlap only if one holds the other.
	slices.SortFunc(prefixes, func(a, b netip.Prefix) int { return cmp.Compare(a.Bits(), b.Bits()) })
	size := Count{}
	for i, prefix := range prefixes {
		if slices.ContainsFunc(prefixes[:i], prefix.Overlaps) {
			continue
		}
		family, unusable := corev1.IPv6Protocol, 1 // The network's own address, and in IPv4 its broadcast address too.
		if prefix.Addr().Is4() {
			family, unusable = corev1.IPv4Protocol, 2
		}
		size[family] = min(size[family]+max(0, 1<<min(prefix.Addr().BitLen()-prefix.Bits(), 30)-unusable), plenty)
	}
	return size
}

// Reserve is how many addresses of a range our Services leave free.
func Reserve(size int) int { return min(max(size/10, MinReserve), MaxReserve) }

// Room is how many more addresses of a range our Services may take.
func Room(size, used int) int { return max(0, size-Reserve(size)-used) }
