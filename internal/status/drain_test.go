package status_test

import (
	"fmt"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/assess"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/routing"
	"toporoute.io/toporoute/internal/status"
	"toporoute.io/toporoute/test/build"
)

var now = time.Date(2027, 1, 5, 12, 0, 0, 0, time.UTC)

// fleet has a node in each of the zones a, b and c, and a drain of c.
type fleet struct{ routing.Objects }

func newFleet() *fleet {
	f := &fleet{routing.Objects{Features: policy.AllFeatures, Now: now, Drains: []*v1alpha1.TrafficDrain{build.Drain("c", build.Zone, "c")}}}
	for _, zone := range []string{"a", "b", "c"} {
		f.Nodes = append(f.Nodes, build.Node(zone).Zone(zone).Obj())
	}
	return f
}

// add makes a Service with a pod on each of some nodes.
func (f *fleet) add(name string, mode v1alpha1.Mode, nodes ...string) *fleet {
	service := build.Service("shop", name).Annotation(v1alpha1.AnnotationTopologyKeys, build.Zone+",*").Annotation(v1alpha1.AnnotationMode, string(mode))
	slice := build.Slice("shop", name+"-1", name).ManagedBy(build.BuiltInController)
	for i, node := range nodes {
		slice.Endpoints(build.Endpoint(fmt.Sprint("10.0.0.", i+1)).NodeName(node))
	}
	f.Services, f.Slices = append(f.Services, service.Obj()), append(f.Slices, slice.Obj())
	return f
}

// reports is what syncs would publish once their writes are made.
func (f *fleet) reports() func(types.NamespacedName) *assess.Service {
	cluster := routing.NewSnapshot(f.Objects)
	return func(key types.NamespacedName) *assess.Service {
		d := routing.DesireFor(cluster, key)
		if !d.Decision.Governed() {
			return nil
		}
		called, all := d.Called(cluster)
		return &assess.Service{Assessment: assess.Assess(d, called, all)}
	}
}

func (f *fleet) status(reportOf func(types.NamespacedName) *assess.Service) v1alpha1.TrafficDrainStatus {
	s, _ := status.OfDrain(routing.NewSnapshot(f.Objects), f.Drains[0], reportOf)
	return s
}

// conditions words Ready and Effective.
func conditions(s v1alpha1.TrafficDrainStatus) string {
	ready, effective := meta.FindStatusCondition(s.Conditions, v1alpha1.ConditionReady), meta.FindStatusCondition(s.Conditions, v1alpha1.ConditionEffective)
	return fmt.Sprintf("%s %s, %s %s: %s", ready.Status, ready.Reason, effective.Status, effective.Reason, effective.Message)
}

func TestADrainCountsWhatMovedAndNamesWhatDidNot(t *testing.T) {
	g, f := NewWithT(t), newFleet().add("mirrored", v1alpha1.ModeMirror, "a", "c").add("inplace", v1alpha1.ModeInPlace, "a", "c").
		add("divided", v1alpha1.ModePerDomain, "a", "c").add("elsewhere", v1alpha1.ModeMirror, "a").add("exempt", v1alpha1.ModeNone, "a", "c")
	f.Drains[0].Spec.Until = new(metav1.NewTime(now.Add(time.Hour)))
	s := f.status(f.reports())
	g.Expect([]int32{s.Nodes, s.MovedServices, s.KeptServices, s.UngovernedServices, s.PendingServices}).To(Equal([]int32{1, 3, 0, 1, 0}))
	g.Expect(conditions(s)).To(And(HavePrefix("True Synced, True Effective"), HaveSuffix("It ends at 2027-01-05T13:00:00Z.")))
	g.Expect(s.EndsAt).To(Equal(f.Drains[0].Spec.Until))

	s = f.add("native", v1alpha1.ModeNative, "a", "c").add("lone", v1alpha1.ModeMirror, "c").status(f.reports())
	g.Expect(s.Kept).To(HaveExactElements(
		And(HaveField("Name", "lone"), HaveField("Reason", v1alpha1.ReasonLastEndpoints)),
		And(HaveField("Name", "native"), HaveField("Reason", v1alpha1.ReasonNotSteered)),
	))
	g.Expect(conditions(s)).To(And(HavePrefix("True Synced, False TrafficKept"), ContainSubstring("shop/lone")))
}

func TestAServiceHasNotMovedUntilItsReportSaysSo(t *testing.T) {
	f := newFleet().add("cart", v1alpha1.ModeMirror, "a", "c")
	undrained := *f
	undrained.Drains = nil
	unwritten := func(reason v1alpha1.Reason) *assess.Service {
		r := f.reports()(routing.KeyOf(f.Services[0]))
		r.Assessment.Drain.Reached.Insert("c")
		r.NotReady, r.Notes = reason, policy.Notes{{Reason: reason, Message: "the cause"}}
		return r
	}
	for name, c := range map[string]struct {
		report *assess.Service
		want   string
	}{
		"not synced yet":          {nil, "False Pending, Unknown Pending"},
		"synced before the drain": {undrained.reports()(routing.KeyOf(f.Services[0])), "False Pending, Unknown Pending"},
		"being written":           {unwritten(v1alpha1.ReasonConverging), "False Pending, Unknown Pending"},
		"refused":                 {unwritten(v1alpha1.ReasonWriteRefused), "False TrafficKept: Service shop/cart: the cause"},
	} {
		s := f.status(func(types.NamespacedName) *assess.Service { return c.report })
		NewWithT(t).Expect(conditions(s)).To(ContainSubstring(c.want), name)
		NewWithT(t).Expect(s.MovedServices).To(BeZero(), name)
	}
}

func TestADrainThatIsNotAppliedSaysWhy(t *testing.T) {
	for reason, spec := range map[v1alpha1.Reason]v1alpha1.TrafficDrainSpec{
		v1alpha1.ReasonNoNodes:     {NodeSelector: *build.Selector(build.Zone, "d")},
		v1alpha1.ReasonAllNodes:    {},
		v1alpha1.ReasonEnded:       {NodeSelector: *build.Selector(build.Zone, "c"), Until: new(metav1.NewTime(now))},
		v1alpha1.ReasonInvalidSpec: {NodeSelector: *build.Selector("not a key", "c")},
	} {
		f := newFleet().add("cart", v1alpha1.ModeMirror, "a", "c")
		f.Drains[0].Spec = spec
		s := f.status(f.reports())
		NewWithT(t).Expect(conditions(s)).To(MatchRegexp(`^True Synced, False %s: Nothing is drained: \w`, reason))
		NewWithT(t).Expect(s.MovedServices).To(BeZero())
	}
}

func TestEachDrainCountsOnlyItsOwnNodes(t *testing.T) {
	f := newFleet().add("both", v1alpha1.ModeMirror, "b", "c").add("moved", v1alpha1.ModeMirror, "a", "b", "c").add("other", v1alpha1.ModeMirror, "b")
	f.Drains = append(f.Drains, build.Drain("b", corev1.LabelHostname, "b"))
	NewWithT(t).Expect(f.status(f.reports())).To(And(HaveField("MovedServices", int32(1)), HaveField("Kept", ConsistOf(HaveField("Name", "both")))))
}

func TestOnlyTwentyKeptServicesAreListed(t *testing.T) {
	f := newFleet()
	for i := range 25 {
		f.add(fmt.Sprint("lone-", i), v1alpha1.ModeMirror, "c")
	}
	NewWithT(t).Expect(f.status(f.reports())).To(And(HaveField("KeptServices", int32(25)), HaveField("Kept", HaveLen(20))))
}

func TestNoStatusIsGivenForAGenerationThatTheNodesDoNotShow(t *testing.T) {
	f := newFleet()
	edited := f.Drains[0].DeepCopy()
	edited.Generation++
	_, known := status.OfDrain(routing.NewSnapshot(f.Objects), edited, f.reports())
	NewWithT(t).Expect(known).To(BeFalse())
}
