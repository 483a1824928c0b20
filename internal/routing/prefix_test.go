package routing_test

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/types"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/mirror"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/routing"
	"toporoute.io/toporoute/internal/transition"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/oracle"
	"toporoute.io/toporoute/test/random"
)

// stored is the API server's objects for the Service cart, which the tests write one slice at a time.
type stored struct {
	routing.Objects
	mode v1alpha1.Mode
	// domainKey is set in PerDomain mode.
	domainKey string
	// standby empties the slices that a leader would delete.
	standby bool
}

func newStored(nodes []*corev1.Node, all []*discoveryv1.EndpointSlice, p *build.PolicyBuilder, mode v1alpha1.Mode) *stored {
	s := &stored{routing.Objects{
		Nodes: nodes, Services: []*corev1.Service{build.Service("shop", "cart").UID("1").Obj()}, Slices: all, Features: policy.AllFeatures,
		Policies: []*v1alpha1.TopologyRoutingPolicy{p.Mode(mode).Obj()},
	}, mode, string(p.Obj().Spec.DomainKey), false}
	_, d := desire(s.Objects)
	for _, m := range d.Mirrors() {
		m.Service.Wanted.UID = types.UID(m.Name)
		s.Services = append(s.Services, m.Service.Wanted)
	}
	s.converge(func() {})
	return s
}

func (s *stored) put(change mirror.SliceChange) {
	name := cmp.Or(change.Stored, change.Wanted).Name
	s.Slices = slices.DeleteFunc(slices.Clone(s.Slices), func(slice *discoveryv1.EndpointSlice) bool { return slice.Name == name })
	if change.Wanted != nil {
		s.Slices = append(s.Slices, change.Wanted)
	}
}

// sync is one sync of a leader. Only the writes that succeeds allows are stored, and each calls check.
func (s *stored) sync(scope transition.Scope, succeeds func(mirror.SliceChange) bool, check func()) (differed bool) {
	cluster, d := desire(s.Objects)
	for _, m := range append(d.Mirrors(), routing.Mirror{Slices: d.SourceSlices}) {
		for i, change := range m.Slices {
			if s.standby && change.Verb() == mirror.Delete {
				m.Slices[i].Wanted = mirror.Emptied(change.Stored)
			}
		}
		transition.Apply(cmp.Or(m.Nodes, cluster.Nodes()), m.Slices, scope, func(change mirror.SliceChange) bool {
			if !succeeds(change) {
				return false
			}
			s.put(change)
			check()
			return true
		})
	}
	return len(sliceWrites(d)) > 0
}

func sliceWrites(d *routing.Desired) []mirror.SliceChange {
	return mirror.Writes(slices.Concat(d.AllMirrorSlices(), d.SourceSlices))
}

func always(mirror.SliceChange) bool { return true }

// converge returns how many syncs had something to write.
func (s *stored) converge(check func()) (syncs int) {
	for ; s.sync(transition.Everything, always, check); syncs++ {
		if syncs > 5 {
			panic("it does not converge")
		}
	}
	return syncs
}

// admit stores a write of the built-in controller, as the webhook leaves it. A slice with no endpoint is deleted, with no call.
func (s *stored) admit(slice *discoveryv1.EndpointSlice) {
	if len(slice.Endpoints) == 0 {
		s.put(mirror.SliceChange{Stored: slice})
		return
	}
	s.put(mirror.SliceChange{Wanted: routing.HintSlice(routing.NewSnapshot(s.Objects), withoutHints(slice))})
}

func withoutHints(slice *discoveryv1.EndpointSlice) *discoveryv1.EndpointSlice {
	return routing.WithHints(slice, func(*discoveryv1.Endpoint) *discoveryv1.EndpointHints { return nil })
}

// routeKey is a port, a node and a kind of proxy.
type routeKey struct {
	port, node string
	zoneOnly   bool
}

// route is the addresses that the oracle has a caller use, out of so many that are ready.
type route struct {
	addresses []string
	ready     int
}

type routes map[routeKey]route

func routesOf(nodes []*corev1.Node, called []*discoveryv1.EndpointSlice) routes {
	all := routes{}
	for port, endpoints := range oracle.Ports(discoveryv1.AddressTypeIPv4, called...) {
		view := oracle.Cluster{Endpoints: slices.DeleteFunc(endpoints, func(e discoveryv1.Endpoint) bool { return !isReady(e) })}
		for _, node := range nodes {
			all[routeKey{port, node.Name, false}] = route{view.Route(node), len(view.Endpoints)}
			all[routeKey{port, node.Name, true}] = route{view.ZoneRoute(node), len(view.Endpoints)}
		}
	}
	return all
}

func isReady(e discoveryv1.Endpoint) bool { return *e.Conditions.Ready }

// routesIn has each node call its own domain's Service, where there are domains.
func (s *stored) routesIn(called []*discoveryv1.EndpointSlice) routes {
	if s.domainKey == "" {
		return routesOf(s.Nodes, called)
	}
	all := routes{}
	for _, node := range s.Nodes {
		maps.Copy(all, routesOf([]*corev1.Node{node}, slicesOf(called, "cart-topology-"+node.Labels[s.domainKey])))
	}
	return all
}

func (s *stored) called() []*discoveryv1.EndpointSlice {
	return slices.DeleteFunc(slices.Clone(s.Slices), func(slice *discoveryv1.EndpointSlice) bool {
		return routing.IsBuiltIn(slice) == (s.mode != v1alpha1.ModeInPlace)
	})
}

func (s *stored) planned() []*discoveryv1.EndpointSlice {
	cluster, d := desire(s.Objects)
	_, called := d.Called(cluster)
	return called
}

func (s *stored) routes() routes        { return s.routesIn(s.called()) }
func (s *stored) plannedRoutes() routes { return s.routesIn(s.planned()) }

// checkBetween fails if a route has under half of its planned size, and is neither the old one nor every pod that is listed so far.
// With no old routes, none may be short.
func (now routes) checkBetween(old, planned routes) error {
	for key, wanted := range planned {
		was, is := old[key].addresses, now[key].addresses
		switch {
		case 2*len(is) >= len(wanted.addresses), slices.Equal(is, was):
		case len(is) == now[key].ready && len(is) >= len(was):
		default:
			return fmt.Errorf("%+v uses %v, after %v and on its way to %d endpoints", key, is, was, len(wanted.addresses))
		}
	}
	return nil
}

func drawPolicy(c *random.Case) *build.PolicyBuilder {
	keys := slices.DeleteFunc([]string{build.Host, build.Rack, random.Power, build.Zone, build.Region}, func(string) bool { return c.Rand.IntN(2) == 0 })
	p := build.Policy("shop", "p").SelectAll().Keys(append(keys, build.Any)...)
	if c.Rand.IntN(2) == 0 {
		by := []v1alpha1.DemandSource{v1alpha1.DemandByNodes, v1alpha1.DemandByNodes, v1alpha1.DemandByMeasured}[len(c.Nodes)%3]
		p.Spillover(v1alpha1.Spillover{MaxOverloadPercent: new(c.Rand.Int32N(60)), MinEndpoints: new(1 + c.Rand.Int32N(4)), Demand: &v1alpha1.Demand{By: by}})
	}
	return p
}

// drawStored has several slices in either mode, and in a third of the seeds a port that only some serve.
func drawStored(seed int, mode v1alpha1.Mode) (*random.Case, *stored) {
	c := random.Draw(seed, 14, 4)
	for range c.Rand.IntN(40) {
		c.Endpoints = append(c.Endpoints, c.NewEndpoint())
	}
	all := random.Slices(c.Endpoints, max(len(c.Endpoints)/6+1, c.Rand.IntN(20)))
	for _, slice := range all {
		if seed%3 == 0 && c.Rand.IntN(2) == 0 {
			slice.Ports = append(slice.Ports, discoveryv1.EndpointPort{Name: new("admin"), Port: new(int32(9000))})
		}
	}
	if mode == v1alpha1.ModePerDomain {
		return c, newStored(c.Nodes, all, build.Policy("shop", "p").SelectAll().Keys(c.DomainList()...).DomainKey(c.DomainKey), mode)
	}
	return c, newStored(c.Nodes, all, drawPolicy(c), mode)
}

// changePods returns one of the source's slices after a few pods, or most, or a whole zone's have gone, and others have come.
func changePods(c *random.Case, s *stored) *discoveryv1.EndpointSlice {
	sources := slices.DeleteFunc(slices.Clone(s.Slices), func(slice *discoveryv1.EndpointSlice) bool { return !routing.IsBuiltIn(slice) })
	slice, kind, zone := sources[c.Rand.IntN(len(sources))].DeepCopy(), c.Rand.IntN(3), c.Nodes[0].Labels[build.Zone]
	slice.Endpoints = slices.DeleteFunc(slice.Endpoints, func(e discoveryv1.Endpoint) bool {
		return []bool{c.Rand.IntN(8) == 0, c.Rand.IntN(8) > 0, e.Zone != nil && *e.Zone == zone}[kind]
	})
	for range c.Rand.IntN(1 + c.Rand.IntN(8)) {
		slice.Endpoints = append(slice.Endpoints, c.NewEndpoint())
	}
	return withoutHints(slice)
}

// changeOnePod returns a source's slice after one pod has come, or begun to end, or gone. Those of the first node's zone go first.
func changeOnePod(c *random.Case, s *stored) *discoveryv1.EndpointSlice {
	sources := slices.DeleteFunc(slices.Clone(s.Slices), func(slice *discoveryv1.EndpointSlice) bool { return !routing.IsBuiltIn(slice) })
	slices.SortFunc(sources, func(a, b *discoveryv1.EndpointSlice) int { return cmp.Compare(a.Name, b.Name) })
	type place struct{ slice, entry int }
	var all, inZone []place
	for i, slice := range sources {
		for j, e := range slice.Endpoints {
			if all = append(all, place{i, j}); e.Zone != nil && *e.Zone == c.Nodes[0].Labels[build.Zone] {
				inZone = append(inZone, place{i, j})
			}
		}
	}
	if len(inZone) > 0 && c.Rand.IntN(4) > 0 {
		all = inZone
	}
	at := all[c.Rand.IntN(len(all))]
	slice := sources[at.slice].DeepCopy()
	switch kind := c.Rand.IntN(5); {
	case kind == 0 || len(sources) == 1 && len(slice.Endpoints) == 1:
		slice.Endpoints = append(slice.Endpoints, c.NewEndpoint())
	case kind == 1 && isReady(slice.Endpoints[at.entry]):
		slice.Endpoints[at.entry].Conditions = build.Endpoint("").Terminating().Obj().Conditions
	default:
		slice.Endpoints = slices.Delete(slice.Endpoints, at.entry, at.entry+1)
	}
	return withoutHints(slice)
}

// transitions counts those that were checked, and those of them that were hard.
type transitions struct{ all, unsafeInPlainOrder, turnedOff int }

// checkEveryPrefix takes s to its plan. podsGo means that some endpoints may leave the slices on the way.
func (count *transitions) checkEveryPrefix(g Gomega, s *stored, podsGo bool) {
	old, planned := s.routes(), s.plannedRoutes()

	plain, unsafe := *s, false
	_, d := desire(s.Objects)
	for _, change := range sliceWrites(d) {
		plain.put(change)
		unsafe = unsafe || plain.routes().checkBetween(old, planned) != nil
	}
	whole := *s
	syncs := whole.converge(func() { g.Expect(whole.routes().checkBetween(old, planned)).To(Succeed()) })
	g.Expect(whole.routes()).To(Equal(planned))
	if count.all++; unsafe {
		count.unsafeInPlainOrder++
	}
	if syncs > 1 {
		count.turnedOff++
	}

	// Each leader dies after one write. Where pods go, the next one's old routes are those that it finds.
	for leaders, alive := 0, true; ; leaders, alive = leaders+1, true {
		g.Expect(leaders).To(BeNumerically("<", 100))
		if podsGo {
			old = s.routes()
		}
		if !s.sync(transition.Everything, func(mirror.SliceChange) bool { return alive }, func() {
			alive = false
			g.Expect(s.routes().checkBetween(old, planned)).To(Succeed(), "under leader %d", leaders)
		}) {
			return
		}
	}
}

func TestEveryPrefixOfTheLeadersWritesIsSafeWhereverItStops(t *testing.T) {
	var count transitions
	for seed := range 1200 {
		mode := []v1alpha1.Mode{v1alpha1.ModeMirror, v1alpha1.ModeInPlace}[seed%2]
		c, s := drawStored(seed, mode)
		podsChange := mode == v1alpha1.ModeMirror && seed%4 == 0
		if podsChange {
			s.standby = seed%8 == 0
			for range 1 + c.Rand.IntN(6) {
				s.put(mirror.SliceChange{Wanted: changePods(c, s)})
			}
		} else {
			s.Policies[0] = drawPolicy(c).Mode(mode).Obj()
		}
		count.checkEveryPrefix(seeded(t, seed), s, podsChange)
	}
	t.Logf("transitions: %+v", count)
	NewWithT(t).Expect(count.turnedOff).To(And(BeNumerically(">", 0), BeNumerically("<", count.unsafeInPlainOrder)))
}

func TestEveryPrefixIsSafeWhenADrainStartsOrEnds(t *testing.T) {
	var count transitions
	for seed := range 450 {
		mode := steeredModes[seed/3%3] // Every third seed has uneven ports.
		c, s := drawStored(seed, mode)
		drains := random.Drains(now, c.NewDrain(), c.NewDrain())
		for _, inForce := range []int{1, 2, 0} {
			s.Drains, s.Now = drains[:inForce], now
			count.checkEveryPrefix(seeded(t, seed), s, mode != v1alpha1.ModeInPlace)
		}
	}
	t.Logf("transitions: %+v", count)
	NewWithT(t).Expect(count.unsafeInPlainOrder).To(BeNumerically(">", 20))
}

func TestASliceThatIsAlwaysRefusedLeavesRoutesSafeAndWritesCease(t *testing.T) {
	for seed := range 300 {
		mode := []v1alpha1.Mode{v1alpha1.ModeMirror, v1alpha1.ModeInPlace}[seed%2]
		g := NewGomega(func(message string, _ ...int) { t.Fatalf("seed %d: %s", seed, message) })
		c, s := drawStored(seed, mode)
		s.Policies[0] = drawPolicy(c).Mode(mode).Obj()
		_, d := desire(s.Objects)
		writes := mirror.Writes(slices.Concat(d.MirrorSlices, d.SourceSlices))
		if len(writes) == 0 {
			continue
		}
		old, planned, refused, late := s.routes(), s.plannedRoutes(), writes[c.Rand.IntN(len(writes))].Stored.Name, 0
		for syncs := range 6 {
			s.sync(transition.Everything, func(change mirror.SliceChange) bool { return change.Stored.Name != refused }, func() {
				g.Expect(s.routes().checkBetween(old, planned)).To(Succeed())
				late += syncs / 4
			})
		}
		g.Expect(late).To(BeZero())
	}
}

func TestPressingWritesAloneMakeAMirrorCurrentAndSafe(t *testing.T) {
	postponed := 0
	for seed := range 300 {
		g := NewGomega(func(message string, _ ...int) { t.Fatalf("seed %d: %s", seed, message) })
		c, s := drawStored(seed, v1alpha1.ModeMirror)
		s.put(mirror.SliceChange{Wanted: changePods(c, s)})
		old, planned := s.routes(), s.plannedRoutes()
		for range 3 {
			s.sync(transition.Pressing, always, func() { g.Expect(s.routes().checkBetween(old, planned)).To(Succeed()) })
		}
		g.Expect(routing.MirrorIsBehind(routing.NewSnapshot(s.Objects), routing.KeyOf(s.Services[0]))).To(BeFalse())
		postponed += min(1, s.converge(func() {}))
	}
	NewWithT(t).Expect(postponed).To(BeNumerically(">", 0))
}

// TestWhatTheWebhookStoresIsSafeThroughManyChangesWithNoLeader has spillover in half of its seeds.
func TestWhatTheWebhookStoresIsSafeThroughManyChangesWithNoLeader(t *testing.T) {
	limited := 0
	for seed := range 160 {
		g := seeded(t, seed)
		c, s := drawStored(seed, v1alpha1.ModeInPlace)
		for step := range 20 {
			slice, before := changeOnePod(c, s), s.called()
			if seed%4 == 0 && step%5 == 0 && len(before) > 1 {
				slice = changePods(c, s)
			}
			if s.admit(slice); !slices.ContainsFunc(slice.Endpoints, isReady) {
				continue
			}
			// A slice has no say in the hints of a port on which it has no ready endpoint.
			read := func(all []*discoveryv1.EndpointSlice, gone string) routes {
				found := s.routesIn(slices.DeleteFunc(slices.Clone(all), func(other *discoveryv1.EndpointSlice) bool { return other.Name == gone }))
				maps.DeleteFunc(found, func(key routeKey, _ route) bool { return key.port == "admin" && len(slice.Ports) == 1 })
				return found
			}
			now, planned := s.called(), s.planned()
			g.Expect(read(now, "").checkBetween(nil, read(planned, ""))).To(Succeed(), "at step %d", step)
			if gone := now[c.Rand.IntN(len(now))].Name; gone != slice.Name {
				g.Expect(read(now, gone).checkBetween(read(before, gone), read(planned, gone))).To(Succeed(), "at step %d, if %s goes", step, gone)
			}
			if !reflect.DeepEqual(named(now, slice.Name), named(planned, slice.Name)) {
				limited++
			}
		}
	}
	NewWithT(t).Expect(limited).To(BeNumerically(">", 100))
}

func named(all []*discoveryv1.EndpointSlice, name string) *discoveryv1.EndpointSlice {
	return all[slices.IndexFunc(all, func(slice *discoveryv1.EndpointSlice) bool { return slice.Name == name })]
}

// oneInEachZone has zones b and c in one region.
var oneInEachZone = []*corev1.Node{
	build.Node("a1").Zone("a").Region("west").Obj(), build.Node("b1").Zone("b").Region("east").Obj(), build.Node("c1").Zone("c").Region("east").Obj(),
}

// sliceIn returns the source's slice of that number, with a pod in each of some zones, such as "aab".
func sliceIn(number int, zones string) *discoveryv1.EndpointSlice {
	slice := build.Slice("shop", fmt.Sprint("cart-", number), "cart").ManagedBy(build.BuiltInController)
	for i, zone := range zones {
		slice.Endpoints(build.Endpoint(fmt.Sprintf("10.0.%d.%d", number, i+1)).On(oneInEachZone[zone-'a']))
	}
	return slice.Obj()
}

// laidOut has a slice for each string of zones.
func laidOut(mode v1alpha1.Mode, keys []string, layout ...string) *stored {
	var all []*discoveryv1.EndpointSlice
	for i, zones := range layout {
		all = append(all, sliceIn(i, zones))
	}
	return newStored(oneInEachZone, all, build.Policy("shop", "p").SelectAll().Keys(keys...), mode)
}

// sizeFrom is the fewest endpoints that a node uses, with either kind of proxy.
func (s *stored) sizeFrom(node string) int {
	all := s.routes()
	return min(len(all[routeKey{"http", node, false}].addresses), len(all[routeKey{"http", node, true}].addresses))
}

var (
	zoneList, regionList = []string{build.Zone, build.Any}, []string{build.Zone, build.Region, build.Any}
	hundredInAAndB       = strings.Repeat("ab", 50)
)

func TestAZoneWhosePodsGoOneByOneIsNotSentToOneForeignPod(t *testing.T) {
	for name, test := range map[string]struct {
		mode    v1alpha1.Mode
		keys    []string
		leader  bool
		planned int
	}{
		"with no leader":                  {v1alpha1.ModeInPlace, zoneList, false, 101},
		"with no leader and a region key": {v1alpha1.ModeInPlace, regionList, false, 51},
		"under a leader":                  {v1alpha1.ModeInPlace, zoneList, true, 101},
		"under a leader and a region key": {v1alpha1.ModeInPlace, regionList, true, 51},
		"in a mirror":                     {v1alpha1.ModeMirror, zoneList, true, 101},
		"in a mirror, with a region key":  {v1alpha1.ModeMirror, regionList, true, 51},
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			s := laidOut(test.mode, test.keys, hundredInAAndB, "b"+strings.Repeat("c", 20))
			for own := 19; own >= 0; own-- {
				check := func() {
					g.Expect([]int{s.sizeFrom("a1"), s.sizeFrom("b1")}).To(Equal([]int{50, 51}), "the other zones keep their routes")
					if own > 0 {
						g.Expect(s.sizeFrom("c1")).To(Equal(own))
					} else {
						g.Expect(2 * s.sizeFrom("c1")).To(BeNumerically(">=", test.planned))
					}
				}
				if s.admit(sliceIn(1, "b"+strings.Repeat("c", own))); test.mode == v1alpha1.ModeInPlace {
					check()
				}
				if test.leader {
					g.Expect(s.converge(check)).To(BeNumerically("<=", 1))
				}
			}
			s.converge(func() {})
			g.Expect(s.sizeFrom("c1")).To(Equal(test.planned))
		})
	}
}

func TestAZoneThatLosesItsPodsAtOnceIsNotSentToOneForeignPod(t *testing.T) {
	g, s := NewWithT(t), laidOut(v1alpha1.ModeInPlace, zoneList, hundredInAAndB, "a"+strings.Repeat("c", 20))
	check := func() {
		g.Expect([]int{s.sizeFrom("a1"), s.sizeFrom("b1"), s.sizeFrom("c1")}).To(HaveExactElements(51, 50, BeNumerically(">=", 100)))
	}
	s.admit(sliceIn(1, "a"))
	check()
	g.Expect(s.converge(check)).To(Equal(1))
}

func TestWithNoLeaderAZoneIsNotLeftWithOneForeignPod(t *testing.T) {
	for name, test := range map[string]struct {
		layout []string
		writes []*discoveryv1.EndpointSlice
	}{
		"when the foreign pods that it was sent to go one by one": {
			[]string{"aaaa", "bbbbbc"},
			[]*discoveryv1.EndpointSlice{sliceIn(1, "bbbbb"), sliceIn(1, "bbbb"), sliceIn(1, "bbb"), sliceIn(1, "bb"), sliceIn(1, "b")},
		},
		"when its only pod goes with its slice, and leaves a stale hint": {
			[]string{hundredInAAndB, "b"},
			[]*discoveryv1.EndpointSlice{sliceIn(2, "c"), sliceIn(0, hundredInAAndB[:99]), sliceIn(2, "")},
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := laidOut(v1alpha1.ModeInPlace, zoneList, test.layout...)
			for _, slice := range test.writes {
				s.admit(slice)
			}
			NewWithT(t).Expect(s.routes().checkBetween(nil, s.plannedRoutes())).To(Succeed())
		})
	}
}

func TestHintsThatTheWebhookStoresWhileTheyAreOffAreSafeOnceTheyAreOn(t *testing.T) {
	s := laidOut(v1alpha1.ModeInPlace, zoneList, hundredInAAndB, "bb", "ac")
	s.put(mirror.SliceChange{Wanted: sliceIn(2, "a")}) // No webhook answered, so it has no hints.
	s.admit(sliceIn(1, "b"))
	s.admit(sliceIn(2, ""))
	NewWithT(t).Expect(s.sizeFrom("c1")).To(Equal(101))
}

func TestEveryPrefixIsSafeWhileAMirrorMoreThanDoublesOrIsReplaced(t *testing.T) {
	for _, first := range []string{"abc", ""} {
		s := laidOut(v1alpha1.ModeMirror, zoneList, "abc")
		s.admit(sliceIn(0, first))
		for i, zones := range []string{hundredInAAndB[:99] + "c", strings.Repeat("c", 100), hundredInAAndB, hundredInAAndB} {
			s.admit(sliceIn(1+i, zones))
		}
		new(transitions).checkEveryPrefix(NewWithT(t), s, true)
	}
}
