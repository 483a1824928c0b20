package bundle

import (
	"encoding/binary"
	"maps"
	"net/netip"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/types"

	"toporoute.io/toporoute/internal/plugin/manifest"
	"toporoute.io/toporoute/internal/plugin/view"
	"toporoute.io/toporoute/internal/plugin/words"
)

// replaceRedacted keeps masked values from counting as equal: all endpoints as one, or all nodes as in one zone.
func replaceRedacted(objects *view.Input) {
	labels := 0
	for _, node := range objects.Nodes {
		before := len(node.Labels)
		maps.DeleteFunc(node.Labels, func(_, value string) bool { return manifest.IsRedacted(value) })
		labels += before - len(node.Labels)
	}
	if labels > 0 {
		objects.Remarks.Addf(view.ReasonRedacted, "%s with a redacted value, which counts as no label", words.Count(labels, "node label"))
	}
	s := standIns{byPod: map[types.NamespacedName]uint32{}}
	for _, slice := range objects.Slices {
		for i := range slice.Endpoints {
			e := &slice.Endpoints[i]
			if e.Zone != nil && manifest.IsRedacted(*e.Zone) {
				e.Zone, e.Hints = nil, nil
			}
			if len(e.Addresses) > 0 && manifest.IsRedacted(e.Addresses[0]) {
				e.Addresses = []string{s.address(slice, e.TargetRef).String()}
			}
		}
	}
	if s.count > 0 {
		objects.Remarks.Addf(view.ReasonRedacted, "the addresses of %s are redacted: those shown, from 240.0.0.0/4 or 2001:db8::/32, are made up", words.Count(int(s.count), "endpoint"))
	}
}

// standIns hands out reserved addresses. A pod has the same one in every slice, so that a mirror still matches its source.
type standIns struct {
	count uint32
	byPod map[types.NamespacedName]uint32
}

func (s *standIns) address(slice *discoveryv1.EndpointSlice, target *corev1.ObjectReference) netip.Addr {
	pod := types.NamespacedName{Namespace: slice.Namespace}
	if target != nil && !manifest.IsRedacted(target.Name) {
		pod.Name = target.Name
	}
	if s.byPod[pod] == 0 || pod.Name == "" {
		s.count++
		s.byPod[pod] = s.count
	}
	if slice.AddressType == discoveryv1.AddressTypeIPv6 {
		address := netip.MustParseAddr("2001:db8::").As16()
		binary.BigEndian.PutUint32(address[12:], s.byPod[pod])
		return netip.AddrFrom16(address)
	}
	return netip.AddrFrom4([4]byte(binary.BigEndian.AppendUint32(nil, 240<<24|s.byPod[pod])))
}
