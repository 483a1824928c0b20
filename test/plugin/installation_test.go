package plugin

import (
	"context"
	"net"
	"path"
	"slices"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"toporoute.io/toporoute/internal/plugin/doctor"
	"toporoute.io/toporoute/internal/plugin/summary"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/cluster"
	"toporoute.io/toporoute/test/suite"
)

// installationSpecs need a running manager, for which stand-in objects play the Deployment.
func (s *shop) installationSpecs(confined *user) {
	stop := []string{"release", "--all", "-A", "--stop-operator"}
	agreed := append(slices.Clone(stop), "--yes")

	It("release does not take a manager outside the cluster for stopped", func(ctx context.Context) {
		Expect(s.admin().fails(ctx, agreed...)).To(say("a manager runs outside the cluster, so nothing changed"))
		Expect(s.admin().fails(ctx, "release", "--all", "--stop-operator")).To(say("needs --all -A"))
	})

	It("doctor warns of replicas that would not outlive a node", func(ctx context.Context) {
		managers := deployment(cluster.ManagerNamespace, "toporoute-manager", nil)
		managers.Spec.Replicas = new(int32(2))
		replica := func(name, node string) *corev1.Pod {
			pod := build.Pod(cluster.ManagerNamespace, name).Label("app", managers.Name).On(node).Obj()
			pod.Spec.SecurityContext = &corev1.PodSecurityContext{RunAsNonRoot: new(true), SeccompProfile: &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault}}
			pod.Spec.Containers[0].SecurityContext = &corev1.SecurityContext{AllowPrivilegeEscalation: new(false), Capabilities: &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}}}
			s.temporarily(ctx, pod)
			return pod
		}
		expect := func(status summary.Severity, text string) {
			GinkgoHelper()
			Expect(s.doctor(ctx)).To(ContainElement(finding(doctor.CheckReplicas, status, text)))
		}
		s.temporarily(ctx, managers, build.Node("dead").Zone("a").Ready(false).Obj())
		replica("first", "a1")
		replica("lost", "dead") // Its own status still says that it is ready.
		expect(doctor.Warning, "Ready replicas: 1 of 2. lost is on node dead, which is not ready.")
		beside := replica("beside", "a1")
		expect(doctor.Warning, "All 2 replicas are on node a1")
		Expect(s.SetPodReady(ctx, beside, false)).To(Succeed())
		expect(doctor.Warning, "beside is not ready")
		replica("apart", "b1")
		expect(doctor.OK, "2 replicas are ready, on 2 nodes")
		Expect(s.Change(ctx, managers, func() { managers.Spec.Replicas = new(int32(1)) })).To(Succeed())
		expect(doctor.Warning, "no standby")
		Expect(ask[doctor.Report](ctx, *confined, "doctor", "-n", "shop").Findings).To(ContainElement(finding(doctor.CheckReplicas, doctor.Unknown, "forbidden")))
	})

	It("doctor tells a webhook port that is blocked from a manager that is not ready", func(ctx context.Context) {
		s.manager.Kill() // It would put its own URL back.
		s.changeHooks(ctx, toService)
		Expect(s.doctor(ctx)).To(ContainElement(finding(doctor.CheckWebhooks, doctor.Broken, "No manager is ready behind that Service")))

		silent := suite.Must(new(net.ListenConfig).Listen(ctx, "tcp", cluster.Loopback+":0")) // It never accepts, as if behind a firewall.
		defer silent.Close()
		_, port, _ := net.SplitHostPort(silent.Addr().String())
		s.changeHooks(ctx, func(hook *admissionv1.MutatingWebhook) {
			hook.ClientConfig.URL, hook.ClientConfig.Service = new("https://"+silent.Addr().String()+*hook.ClientConfig.Service.Path), nil
			hook.TimeoutSeconds = new(int32(1))
		})
		Eventually(s.doctor).WithContext(ctx).Should(ContainElement(And(
			finding(doctor.CheckWebhooks, doctor.Broken, "cannot reach port "+port), HaveField("Fix", HavePrefix("Open TCP port "+port)))))
	})

	It("release stops the operator only when told to, and only if it may stop all of it", func(ctx context.Context) {
		Expect(s.admin().typing("n\n").run(ctx, stop...)).To(And(
			HaveField("Status", 1), HaveField("Stdout", say("delete ClusterRoleBinding toporoute-manager")), HaveField("Stderr", say("stop the operator"))))
		s.kubectl(ctx, "create", "clusterrole", "half", "--verb=list,delete", "--resource=services,endpointslices,clusterrolebindings,trp,ctrp,trafficprofiles")
		s.kubectl(ctx, "create", "clusterrolebinding", "half", "--clusterrole=half", "--user=half")
		Eventually(s.admin().fails).WithArguments(ctx, "release", "--all", "-A", "--stop-operator", "--yes", "--as=half").Should(say("cannot be stopped, so nothing changed"))
		s.kubectl(ctx, "get", "clusterrolebinding/toporoute-manager", "service/racks-topology")
	})

	It("release keeps the mirrors and the webhooks while a manager with other rights leads", func(ctx context.Context) {
		lease := cluster.ManagerLease()
		Expect(client.IgnoreAlreadyExists(s.Client.Create(ctx, lease))).To(Succeed())
		leading, resign := context.WithCancel(ctx)
		defer resign()
		go wait.UntilWithContext(leading, func(ctx context.Context) {
			_ = s.Change(ctx, lease, func() { lease.Spec.HolderIdentity, lease.Spec.RenewTime = new("other"), new(metav1.NowMicro()) })
		}, 200*time.Millisecond)
		s.changeHooks(ctx, toService)
		Expect(s.admin().run(ctx, agreed...)).To(And(HaveField("Status", 1), HaveField("Stderr", say("still renews the Lease in toporoute-system"))))
		s.kubectl(ctx, "get", "mutatingwebhookconfiguration/toporoute", "service/racks-topology")
	})
}

// toService points a webhook at the Service of a manager in the cluster.
func toService(hook *admissionv1.MutatingWebhook) {
	hook.ClientConfig.URL, hook.ClientConfig.Service = nil, &admissionv1.ServiceReference{
		Namespace: cluster.ManagerNamespace, Name: "toporoute-webhook", Path: new("/" + path.Base(*hook.ClientConfig.URL)),
	}
}
