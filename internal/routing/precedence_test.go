package routing_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/routing"
	"toporoute.io/toporoute/test/build"
)

// contender is a policy as the plain statement sees it. Each has a key of its own, so a decision shows whose list is in force.
type contender struct {
	name, namespace string
	priority, age   int
	// names is the Service that it names, or "".
	names string
	// selects and inTeam are the label values that it selects Services and namespaces by. "*" is any, and "" none.
	selects, inTeam string
	mode            v1alpha1.Mode
}

func (c contender) key() string { return "example.com/" + c.name + "-" + c.namespace + "-x" }

func (c contender) matches(s *corev1.Service, team string) bool {
	selected := (c.selects == "*" || c.selects == s.Labels["tier"]) && s.Namespace+"/"+s.Name != "default/kubernetes"
	if c.namespace == "" {
		return selected && (c.inTeam == "*" || c.inTeam == team) && s.Namespace != v1alpha1.DefaultNamespace
	}
	return c.namespace == s.Namespace && (selected || c.names == s.Name)
}

// plainWinner narrows the matching policies down, rule by rule. tied means that it took age or name.
func plainWinner(all []contender, s *corev1.Service, team string) (winner *contender, tied bool) {
	left := slices.DeleteFunc(slices.Clone(all), func(c contender) bool { return !c.matches(s, team) })
	if len(left) == 0 {
		return nil, false
	}
	prefer := func(score func(contender) int) {
		best := score(slices.MaxFunc(left, func(a, b contender) int { return score(a) - score(b) }))
		left = slices.DeleteFunc(left, func(c contender) bool { return score(c) < best })
	}
	prefer(func(c contender) int { return min(1, len(c.namespace)) })
	prefer(func(c contender) int { return c.priority })
	prefer(func(c contender) int { return map[bool]int{true: 1}[c.names == s.Name] })
	tied = len(left) > 1
	prefer(func(c contender) int { return c.age })
	return new(slices.MinFunc(left, func(a, b contender) int { return strings.Compare(a.name, b.name) })), tied
}

func (c contender) addTo(objects *routing.Objects) {
	b := build.Policy(c.namespace, c.name).Priority(int32(c.priority)).Mode(c.mode).Keys(c.key(), build.Any).Created(time.Unix(1e9-int64(c.age), 0))
	if c.names != "" {
		b.Services(c.names)
	}
	if c.selects == "*" && c.namespace != "" {
		b.SelectAll()
	} else if c.selects != "*" && c.selects != "" {
		b.Select("tier", c.selects)
	}
	switch {
	case c.namespace != "":
		objects.Policies = append(objects.Policies, b.Obj())
	case c.inTeam == "*":
		objects.ClusterPolicies = append(objects.ClusterPolicies, b.ForNamespaces(&v1alpha1.LabelSelector{}))
	default:
		objects.ClusterPolicies = append(objects.ClusterPolicies, b.ForNamespaces(build.Selector("team", c.inTeam)))
	}
}

func oneOf[T any](random *rand.Rand, values ...T) T { return values[random.IntN(len(values))] }

func TestPrecedenceIsThePlainStatementInAnyOrder(t *testing.T) {
	namespaces, seen := []string{"default", "shop", v1alpha1.DefaultNamespace}, map[string]int{}
	for seed := range uint64(3000) {
		random := rand.New(rand.NewPCG(seed, 0))
		var all []contender
		for _, i := range random.Perm(random.IntN(9)) {
			c := contender{
				name: fmt.Sprint("p", i/2), priority: oneOf(random, 0, 0, 0, -1, 5), age: random.IntN(3), selects: oneOf(random, "*", "web", "db"),
				mode: oneOf(random, v1alpha1.ModeMirror, v1alpha1.ModeInPlace, v1alpha1.ModeNative),
			}
			if i%2 == 0 { // The two kinds share names.
				c.inTeam = oneOf(random, "*", "red", "blue")
			} else if c.namespace, c.names = oneOf(random, namespaces...), oneOf(random, "", "cart", "kubernetes"); c.names != "" {
				c.selects = oneOf(random, "", c.selects)
			}
			all = append(all, c)
		}
		team, ownKeys, ownMode := oneOf(random, "red", "blue"), oneOf(random, "", "", "own,*"), oneOf(random, "", "", "", "None", "Native")
		b := build.Service(oneOf(random, namespaces...), oneOf(random, "cart", "kubernetes")).Label("tier", oneOf(random, "web", "db"))
		for annotation, value := range map[string]string{v1alpha1.AnnotationTopologyKeys: ownKeys, v1alpha1.AnnotationMode: ownMode} {
			if value != "" {
				b.Annotation(annotation, value)
			}
		}
		service, namespace := b.Obj(), build.Namespace(b.Obj().Namespace)
		namespace.Labels = map[string]string{"team": team}

		type verdict struct {
			own, cluster, keys, mode string
			tied                     bool
		}
		want := verdict{keys: ownKeys, mode: "Mirror"}
		winner, tied := plainWinner(all, service, team)
		if winner != nil {
			if want.mode, want.tied = string(winner.mode), tied; ownKeys == "" {
				want.keys = winner.key() + ",*"
			}
			*map[bool]*string{true: &want.cluster, false: &want.own}[winner.namespace == ""] = winner.name
		}
		if ownMode != "" {
			want.mode = ownMode
		}
		if want.keys == "" || ownMode == "None" {
			want = verdict{}
		}
		seen[fmt.Sprint(want.own != "", want.cluster != "", want.tied)]++

		for range 3 {
			random.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
			objects := routing.Objects{Namespaces: []*corev1.Namespace{namespace}, Features: policy.AllFeatures, OperatorNamespace: v1alpha1.DefaultNamespace}
			for _, c := range all {
				c.addTo(&objects)
			}
			cluster := routing.NewSnapshot(objects)
			d, scope := routing.Decide(cluster, service), routing.ScopeOf(cluster, service.Namespace)
			if got, want := scope.Governing(service), append(scope.Matching(service), nil)[0]; got != want {
				t.Fatalf("seed %d: %v governs, and %v matches first", seed, got, want)
			}
			if got := (verdict{d.PolicyName(), d.ClusterPolicyName(), d.Keys.String(), string(d.Asked), d.Notes.Has(v1alpha1.ReasonTie)}); got != want {
				t.Fatalf("seed %d: %s/%s of team %s under %+v: got %+v, want %+v", seed, service.Namespace, service.Name, team, all, got, want)
			}
		}
	}
	if len(seen) != 5 {
		t.Errorf("the seeds should give no policy, and each kind with and without a tie: %v", seen)
	}
}
