package plugin

import (
	"context"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/suite"
)

func (s *shop) earlyReleaseSpecs() {
	It("release refuses what the operator would undo", func(ctx context.Context) {
		Expect(s.admin().fails(ctx, "release", "cart", "-n", "shop", "--yes")).To(And(say("the operator is running"), say("by policy nearby")))
		Expect(s.kubectl(ctx, "get", "service", "cart-topology")).NotTo(BeEmpty())
	})
}

func (s *shop) releaseSpecs() {
	everything := func(ctx context.Context, what ...string) string {
		return s.kubectl(ctx, append([]string{"get", "-o", "yaml", "--show-managed-fields"}, what...)...)
	}

	It("says whom it would cut off, and changes nothing unless the answer is yes", func(ctx context.Context) {
		before := everything(ctx, "services,endpointslices")
		for _, answer := range []string{"n\n", "\n", ""} {
			Expect(s.admin().typing(answer).run(ctx, "release", "cart", "-n", "shop")).To(And(
				HaveField("Status", 1), HaveField("Stderr", say("cut off the clients of cart-topology? [y/N]")),
				HaveField("Stdout", And(say("Clients that call cart-topology"), say("still governed by policy nearby"))),
			))
		}
		Expect(s.admin().ok(ctx, "release", "--all", "-A", "--dry-run")).To(say("nothing changed"))
		Expect(s.admin().ok(ctx, "release", "--all", "--yes")).To(say("nothing to release in namespace default (-A covers the others)"))
		Expect(s.admin().ok(ctx, "release", "prices", "-n", "shop")).To(say("nothing to release for prices in namespace shop"))
		Expect(s.admin().fails(ctx, "release", "basket", "-n", "shop")).To(say(`no Service "basket" in namespace shop`))
		Expect(everything(ctx, "services,endpointslices")).To(Equal(before))
	})

	It("takes back one Service, even if it changes while the user thinks", func(ctx context.Context) {
		cmd := s.admin().command(ctx, "release", "cart-topology", "-n", "shop")
		cmd.Stdin = nil
		keyboard, prompt := suite.Must(cmd.StdinPipe()), suite.Must(cmd.StderrPipe())
		Expect(cmd.Start()).To(Succeed())
		suite.Must(prompt.Read(make([]byte, 1)))
		s.kubectl(ctx, "label", "service", "cart", "team=web")
		suite.Must(keyboard.Write([]byte("y\n")))
		Expect(cmd.Wait()).To(Succeed())

		Expect(everything(ctx, "service", "cart")).To(And(Not(say("toporoute")), Not(say("trafficDistribution")), say("team: web"), say("app: cart")))
		Expect(s.Slices(ctx, "shop", "cart-topology")).To(BeEmpty())
		Expect(s.kubectl(ctx, "get", "services", "-o", "name")).To(And(Not(say("cart-topology")), say("gone-topology")))
	})

	It("takes back the rest, and nothing that is a user's", func(ctx context.Context) {
		lookalike := build.Service("shop", "prices-topology").NoSelector().Label("toporoute.io/mirror-of", "prices").Obj()
		s.temporarily(ctx, lookalike)
		s.kubectl(ctx, "delete", "service", "gone-topology", "--cascade=orphan")
		Expect(s.admin().ok(ctx, "release", "--all", "-A", "--yes")).To(say("Released 3 Services"))

		Eventually(everything).WithArguments(ctx, "endpointslices").ShouldNot(MatchRegexp(`toporoute\.|-topology`))
		Expect(everything(ctx, "service", "search", "gone")).NotTo(say("toporoute"))
		get := func(name string) *corev1.Service {
			return suite.Must(s.Clientset.CoreV1().Services("shop").Get(ctx, name, metav1.GetOptions{}))
		}
		Expect(get("prices").Spec.TrafficDistribution).To(HaveValue(Equal("PreferSameZone")))
		Expect(get("prices-topology").UID).To(Equal(lookalike.UID))
		Expect(get("sessions").Annotations).To(And(HaveKey("toporoute.io/topology-keys"), Not(HaveKey("toporoute.io/effective-topology-keys"))))
		Expect(s.admin().ok(ctx, "release", "--all", "-A")).To(say("nothing to release"))
	})
}
