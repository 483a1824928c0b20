package topology

// ZoneMemo remembers answers that depend on a zone and a key. One zone's nodes mostly ask the same one after another,
// so each zone's latest answer is kept outside the map.
type ZoneMemo[K comparable, V any] struct {
	latest []remembered[K, V]
	all    map[zoneAndKey[K]]V
}

type zoneAndKey[K comparable] struct {
	zone Value
	key  K
}

type remembered[K comparable, V any] struct {
	set    bool
	key    K
	answer V
}

// NewZoneMemo serves the zones of an Index, and NoValue.
func NewZoneMemo[K comparable, V any](nodes *Index) *ZoneMemo[K, V] {
	return &ZoneMemo[K, V]{latest: make([]remembered[K, V], nodes.Zones().Len()+1), all: map[zoneAndKey[K]]V{}}
}

// Get calls work the first time that it is asked about a zone and a key.
func (m *ZoneMemo[K, V]) Get(zone Value, key K, work func() V) V {
	latest := &m.latest[zone+1]
	if !latest.set || latest.key != key {
		answer, known := m.all[zoneAndKey[K]{zone, key}]
		if !known {
			answer = work()
			m.all[zoneAndKey[K]{zone, key}] = answer
		}
		*latest = remembered[K, V]{true, key, answer}
	}
	return latest.answer
}
