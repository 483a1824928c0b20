package demand

import (
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/types"

	"toporoute.io/toporoute/api/v1alpha1"
)

// severalServices is how many must find the same zone odd for the zone to be suspect, and not the Service.
const severalServices = 2

// OddZone is a zone whose pods are odd in several Services at once.
type OddZone struct {
	Name string
	// Cold and Hot list the Services, by name.
	Cold, Hot []types.NamespacedName
}

func (z OddZone) String() string {
	return fmt.Sprintf("Zone %s is odd in %d Services: its pods show far less load than their calls should cause in %d, and far more in %d",
		z.Name, len(z.Cold)+len(z.Hot), len(z.Cold), len(z.Hot))
}

// OddZones finds them in the operator's own profiles, and returns them by name.
func OddZones(profiles []*v1alpha1.TrafficProfile) (zones []OddZone) {
	byName := map[string]OddZone{}
	for _, p := range profiles {
		if p.Status.OddZone == "" || !OwnsProfile(p) {
			continue
		}
		zone, key := byName[p.Status.OddZone], types.NamespacedName{Namespace: p.Namespace, Name: p.Name}
		if zone.Name = p.Status.OddZone; p.Status.Unexplained == v1alpha1.HotZone {
			zone.Hot = append(zone.Hot, key)
		} else {
			zone.Cold = append(zone.Cold, key)
		}
		byName[zone.Name] = zone
	}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		if zone := byName[name]; len(zone.Cold)+len(zone.Hot) >= severalServices {
			zones = append(zones, zone)
		}
	}
	return zones
}
