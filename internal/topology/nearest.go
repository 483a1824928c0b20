package topology

import (
	"math"
	"path"

	"github.com/agnivade/levenshtein"
	"k8s.io/apimachinery/pkg/util/sets"

	"toporoute.io/toporoute/internal/topology/listkey"
)

// NearestKey returns the label with a value on some node that is most like key, or "" if there is none.
// For a named key it is that label with the most like of its values.
func (x *Index) NearestKey(key string) string {
	label, _ := Nearest(listkey.LabelOf(key), x.keys())
	if label == "" || !listkey.IsNamed(key) {
		return label
	}
	value, _ := Nearest(listkey.CallerValue(key, nil), x.Domains(label).names)
	return label + "=" + value
}

// Nearest returns the one of some sorted keys that is most like key, and how many slips lie between them.
// A right name under another prefix counts as one slip, so that "zone" finds topology.kubernetes.io/zone.
func Nearest(key string, among []string) (nearest string, least int) {
	least = math.MaxInt
	for _, known := range among {
		distance := min(levenshtein.ComputeDistance(key, known), 1+2*levenshtein.ComputeDistance(path.Base(key), path.Base(known)))
		if distance <= least { // Of equals the last, which puts topology.kubernetes.io before failure-domain.beta.kubernetes.io and the clouds' own.
			nearest, least = known, distance
		}
	}
	return nearest, least
}

// Keys returns, in order, the labels that have a value on some node. Callers must not change it.
func (x *Index) Keys() []string { return x.keys() }

func (x *Index) listKeys() []string {
	keys := sets.New[string]()
	for i := range x.nodes {
		for key, value := range x.nodes[i].Labels {
			if value != "" {
				keys.Insert(key)
			}
		}
	}
	return sets.List(keys)
}
