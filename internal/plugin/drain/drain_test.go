package drain_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/plugin/drain"
	"toporoute.io/toporoute/internal/plugin/view"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/routing"
	"toporoute.io/toporoute/test/build"
)

const zoneC drain.Target = build.Zone + "=c"

// service has a pod in the zone of each letter.
type service struct {
	name  string
	mode  v1alpha1.Mode
	zones string
}

// cluster has one node in each of the zones a, b and c.
func cluster(services ...service) routing.Objects {
	o := routing.Objects{Features: policy.AllFeatures}
	for _, zone := range []string{"a", "b", "c"} {
		o.Nodes = append(o.Nodes, build.Node(zone).Zone(zone).Region("east").Obj())
	}
	for _, s := range services {
		slice := build.Slice("shop", s.name+"-1", s.name).ManagedBy(build.BuiltInController)
		for i, zone := range s.zones {
			slice.Endpoints(build.Endpoint(fmt.Sprint("10.0.0.", i+1)).NodeName(string(zone)).Zone(string(zone)))
		}
		source := build.Service("shop", s.name).Annotation(v1alpha1.AnnotationTopologyKeys, build.Zone+",*").Annotation(v1alpha1.AnnotationMode, string(s.mode))
		o.Services, o.Slices = append(o.Services, source.Obj()), append(o.Slices, slice.Obj())
	}
	return o
}

func preview(o routing.Objects, target drain.Target) (*drain.Report, error) {
	return drain.Preview(view.Input{Objects: o}, target, target.Object(o.Drains, nil))
}

func TestADryRunShowsTheLoadOnThePodsThatAreLeft(t *testing.T) {
	for _, mode := range []v1alpha1.Mode{v1alpha1.ModeMirror, v1alpha1.ModeInPlace, v1alpha1.ModePerDomain} {
		g := NewWithT(t)
		r, err := preview(cluster(service{"cart", mode, "aabbcc"}), zoneC)
		g.Expect(err).To(Succeed())
		g.Expect(r.Nodes).To(Equal(1))
		g.Expect(r.Services).To(ConsistOf(And(
			HaveField("Kept", BeNil()), HaveField("Now.Endpoints", 6), HaveField("Now.Busiest", BeNumerically("~", 1.0/6, 1e-6)),
			HaveField("After", drain.Load{Endpoints: 4, Busiest: 0.25}),
		)), "%s", mode)
		g.Expect(r.Services[0].Growth()).To(BeNumerically("~", 1.5, 1e-6))
	}
}

func TestADryRunListsWhatItCannotMoveAndThenWhatGrowsMost(t *testing.T) {
	g := NewWithT(t)
	r, err := preview(cluster(
		service{"even", v1alpha1.ModeMirror, "abc"}, service{"halved", v1alpha1.ModeMirror, "ac"}, service{"elsewhere", v1alpha1.ModeMirror, "ab"},
		service{"lone", v1alpha1.ModeMirror, "c"}, service{"native", v1alpha1.ModeNative, "abc"}, service{"exempt", v1alpha1.ModeNone, "abc"},
	), zoneC)
	g.Expect(err).To(Succeed())
	g.Expect(r.Services).To(HaveExactElements(
		And(HaveField("Name", "lone"), HaveField("Kept.Reason", v1alpha1.ReasonLastEndpoints)),
		And(HaveField("Name", "native"), HaveField("Kept.Reason", v1alpha1.ReasonNotSteered)),
		HaveField("Name", "halved"), HaveField("Name", "even"),
	))
	g.Expect(r.Ungoverned).To(ConsistOf("shop/exempt"))
}

func TestADryRunIsOnTopOfTheOtherDrains(t *testing.T) {
	g, o := NewWithT(t), cluster(service{"cart", v1alpha1.ModeMirror, "abc"})
	o.Drains = []*v1alpha1.TrafficDrain{build.Drain("mine", build.Zone, "c"), build.Drain("other", build.Zone, "b")}
	r, err := preview(o, zoneC)
	g.Expect(err).To(Succeed())
	g.Expect(r.Name).To(Equal("mine"))
	g.Expect(r.Services).To(ConsistOf(And(HaveField("Now", drain.Load{Endpoints: 2, Busiest: 0.5}), HaveField("After", drain.Load{Endpoints: 1, Busiest: 1}))))

	nodes := routing.NewSnapshot(o).Nodes()
	g.Expect(drain.StillDrained(nodes, build.Host+"=b")).To(ConsistOf("other"))
	g.Expect(drain.StillDrained(nodes, build.Zone+"=a")).To(BeEmpty())
}

func TestATargetThatWouldDrainNothingIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		"c": "write KEY=VALUE", "zone=": "label value", "=c": "not a node label key", "zone=a,b": "label value",
		"zone=c": "the nearest is " + string(zoneC), build.Region + "=east": "every node",
	} {
		target, err := drain.ParseTarget(text)
		if err == nil {
			_, err = preview(cluster(), target)
		}
		NewWithT(t).Expect(err).To(MatchError(ContainSubstring(want)), text)
	}
}

func TestEachTargetHasADrainOfItsOwnWhichIsUsedAgain(t *testing.T) {
	g, until := NewWithT(t), new(metav1.NewTime(time.Unix(100, 0)))
	targets := []drain.Target{zoneC, "example.com/zone=c", "zone=c", build.Zone + "=C", "a=b-c", "a-b=c", drain.Target("pool=" + strings.Repeat("x", 63))}
	var stored []*v1alpha1.TrafficDrain
	for _, target := range targets {
		object := target.Object(stored, nil)
		g.Expect(validation.IsDNS1123Subdomain(object.Name)).To(BeEmpty())
		g.Expect(stored).NotTo(ContainElement(HaveField("Name", object.Name)))
		stored = append(stored, object)
	}
	g.Expect(stored[0].Name).To(Equal("zone-c"))
	for i, target := range targets {
		g.Expect(target.Object(stored, until)).To(And(HaveField("Name", stored[i].Name), HaveField("Spec.Until", until)))
		g.Expect(stored[i].Spec.Until).To(BeNil(), "the input is not changed")
	}
}

func TestItNamesWhatMayBeInTheZoneAndIsNotDrained(t *testing.T) {
	g := NewWithT(t)
	o := cluster(service{"cart", v1alpha1.ModeMirror, "abc"}, service{"prices", v1alpha1.ModeMirror, "abc"})
	o.Nodes = append(o.Nodes, build.Node("bare").Obj())
	o.Slices[1].Endpoints[2].NodeName = nil
	r, err := preview(o, zoneC)
	g.Expect(err).To(Succeed())
	g.Expect(r.Unplaced).To(ConsistOf("shop/prices"))
	g.Expect(r.Zoneless).To(ConsistOf("bare"))
}
