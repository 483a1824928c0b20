package plan_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/plugin/plan"
	"toporoute.io/toporoute/internal/plugin/render"
	"toporoute.io/toporoute/internal/plugin/view"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/routing"
	"toporoute.io/toporoute/test/build"
)

var byNodes = &v1alpha1.Demand{By: v1alpha1.DemandByNodes}

func nearby() *build.PolicyBuilder { return build.Policy("shop", "nearby").Services("cart") }

// shop has nodes 2/2/3 and pods 1/1/1, whose endpoints name no zone, as in a hand-written file.
func shop(policies ...*build.PolicyBuilder) view.Input {
	o := view.Input{Objects: routing.Objects{Services: []*corev1.Service{build.Service("shop", "cart").Obj()}, Features: policy.AllFeatures}}
	slice := build.Slice("shop", "cart-1", "cart").ManagedBy(build.BuiltInController)
	for i, name := range []string{"a1", "b1", "c1", "a2", "b2", "c2", "c3"} {
		if o.Nodes = append(o.Nodes, build.Node(name).Zone(name[:1]).Obj()); i < 3 {
			slice.Endpoints(build.Endpoint(fmt.Sprint("10.0.0.", i)).NodeName(name))
		}
	}
	o.Slices = []*discoveryv1.EndpointSlice{slice.Obj()}
	for _, p := range policies {
		o.Policies = append(o.Policies, p.Obj())
	}
	return o
}

func TestNowStandsBesideAfter(t *testing.T) {
	for _, c := range []struct {
		objects view.Input
		sweep   []int
		wanted  []string
	}{
		{shop(nearby()), nil, []string{"calls to cart cart cart-topology", "crosses zones 67% 0% 0%", "worst overload 0% +29% +29%", "3 objects would change"}},
		{shop(nearby().Mode(v1alpha1.ModeNative)), []int{5}, []string{"crosses zones 67% 0% worst", "no limit to sweep", "1 object would change"}},
		{shop(nearby().Mode(v1alpha1.ModeInPlace)), nil, []string{"crosses zones 67% 0% worst", "EndpointSlice cart-1 the hints of 3 endpoints"}},
		{shop(nearby().TrafficDistribution(v1alpha1.TrafficDistributionUnchanged)), nil, []string{"crosses zones 67% 67% 0%"}},
		{shop(nearby().Keys(build.Host)), nil, []string{"gets no answer 0% 0% 57%"}},
		{shop(nearby().MaxOverload(50)), []int{50}, []string{
			"Demand is unknown", "safe routes: callers use enough pods to stay within the limit wherever they run. Once load is measured, 0% crosses zones if the callers are spread as the pods are, and 50% if all are in zone a",
			"50% 0% to 50% +7% +50% none", "would be Effective once load is first read",
		}},
		{shop(nearby()), []int{50}, []string{"Demand is guessed", "ONCE MEASURED OVERLOAD WORST CASE", "50% 0% to 50% +7% +50% none"}},
		{shop(nearby().Spillover(v1alpha1.Spillover{Demand: byNodes}).MaxOverload(20)), nil, []string{"worst overload (limit 20%)", "Keeping calls near would put pod 10.0.0.2 29% over"}},
		{
			shop(nearby().Spillover(v1alpha1.Spillover{UpTo: build.Zone, Demand: byNodes}).MaxOverload(20)), []int{10, 30},
			[]string{"OverloadLimitUnmet", "100% 0% +29% +200% cannot be met 30%", "100% 0% +29% +200% none"},
		},
		{shop(nearby().Services("crat")), nil, []string{"policy nearby names crat, which namespace shop does not have"}},
		{shop(build.Policy("default", "all").SelectAll()), nil, []string{"matches no Service in namespace default", "No Service is governed"}},
		{shop(nearby(), build.Policy("shop", "all").SelectAll()), nil, []string{"policy shop/all loses cart to nearby"}},
	} {
		var out strings.Builder
		page := render.NewPage(&out)
		render.Plan(page, plan.Preview(c.objects, plan.Options{Sweep: c.sweep}))
		if err := page.Print(); err != nil {
			t.Fatal(err)
		}
		for _, wanted := range c.wanted {
			if !strings.Contains(strings.Join(strings.Fields(out.String()), " "), wanted) {
				t.Errorf("wanted %q in:\n%s", wanted, out.String())
			}
		}
	}
}

func TestEachTrialOfASweepIsThePlanUnderThatLimit(t *testing.T) {
	trials := plan.Preview(shop(nearby()), plan.Options{Sweep: []int{0, 20}}).Services[0].Sweep
	for i, p := range []*build.PolicyBuilder{nearby().MaxOverload(0), nearby().MaxOverload(20), nearby()} {
		if wanted := plan.Preview(shop(p), plan.Options{}).Services[0].CallsAfter().Outcome; !reflect.DeepEqual(trials[i].Outcome, wanted) {
			t.Errorf("trial %d: got %+v, want %+v", i, trials[i].Outcome, wanted)
		}
	}
}

func TestASweepTakesAServicesOwnList(t *testing.T) {
	annotated := shop()
	annotated.Services[0].Annotations = map[string]string{v1alpha1.AnnotationTopologyKeys: build.Zone + ",*"}
	sweep := func(o view.Input) []plan.Trial {
		return plan.Preview(o, plan.Options{Sweep: []int{0, 20}}).Services[0].Sweep
	}
	if got, wanted := sweep(annotated), sweep(shop(nearby().Keys(build.Zone, build.Any))); len(got) != 3 || !reflect.DeepEqual(got, wanted) {
		t.Errorf("got %+v, want %+v", got, wanted)
	}
}

func TestObjectsListsWhatEachModeKeepsAndChangesNoInput(t *testing.T) {
	for mode, wanted := range map[v1alpha1.Mode][]string{
		v1alpha1.ModeMirror:  {"cart ", "cart-topology ", "cart-topology-ipv4-0 "},
		v1alpha1.ModeInPlace: {"cart true", "cart-1 true"},
		v1alpha1.ModeNative:  {"cart "},
	} {
		input := shop(nearby().Mode(mode))
		var got []string
		plan.Objects(input, plan.Options{}, func(item metav1.Object) {
			got = append(got, item.GetName()+" "+item.GetLabels()[v1alpha1.LabelInPlace])
		})
		if !slices.Equal(got, wanted) || !reflect.DeepEqual(input, shop(nearby().Mode(mode))) {
			t.Errorf("%s: got %q, and the input is now %+v", mode, got, input)
		}
	}
}
