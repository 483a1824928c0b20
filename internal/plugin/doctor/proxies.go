package doctor

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/version"

	"toporoute.io/toporoute/internal/plugin/live"
	"toporoute.io/toporoute/internal/plugin/words"
	"toporoute.io/toporoute/internal/policy"
)

// checkKubeProxy goes by the image tags of kube-proxy's pods. No API tells a proxy's version or feature gates.
func (c *checker) checkKubeProxy(ctx context.Context) {
	basis := "its image tags"
	versions, err := c.proxyVersions(ctx)
	if len(versions) == 0 {
		if basis = "the kubelets' versions"; err != nil {
			basis += ", since its pods cannot be read"
		}
		for _, node := range c.objects.Nodes {
			if v, err := version.ParseGeneric(node.Status.NodeInfo.KubeletVersion); err == nil {
				versions[node.Name] = v
			}
		}
	}
	var zoneOnly, annotatedOnly []string
	for node, v := range versions {
		if known := policy.FeaturesOf(v); !known.PreferClose {
			annotatedOnly = append(annotatedOnly, node)
		} else if !known.NodeHints {
			zoneOnly = append(zoneOnly, node)
		}
	}
	report := func(nodes []string, age, effect string) {
		if slices.Sort(nodes); len(nodes) > 0 {
			c.add(CheckKubeProxy, Warning, Likely, fmt.Sprintf("Going by %s, kube-proxy is %s on %s (%s), where it %s.",
				basis, age, words.Count(len(nodes), "node"), words.Some(nodes, 3), effect), "Upgrade kube-proxy to 1.34.")
		}
	}
	report(zoneOnly, "older than 1.34", "follows zone hints only")
	report(annotatedOnly, "older than 1.31", "follows zone hints only, and none in Native mode")
	switch {
	case len(versions) == 0:
		c.add(CheckKubeProxy, Unknown, "", "No kube-proxy pod or kubelet that can be read tells its version.", "Check that kube-proxy is 1.34 or later: older ones follow zone hints only.")
	case len(zoneOnly)+len(annotatedOnly) == 0:
		c.add(CheckKubeProxy, OK, Likely, fmt.Sprintf("Going by %s, kube-proxy reads node hints.", basis), "")
	}
}

// proxyVersions is by node name. It is empty if the pods cannot be read.
func (c *checker) proxyVersions(ctx context.Context) (map[string]*version.Version, error) {
	versions := map[string]*version.Version{}
	for _, selector := range []string{"k8s-app=kube-proxy", "component=kube-proxy"} {
		pods, err := live.List(ctx, c.client, "kube-proxy's pods", selector, c.client.CoreV1().Pods(metav1.NamespaceSystem).List,
			func(pod *corev1.Pod) *corev1.Pod {
				return &corev1.Pod{Spec: corev1.PodSpec{NodeName: pod.Spec.NodeName, Containers: pod.Spec.Containers}}
			})
		if err != nil {
			return map[string]*version.Version{}, err
		}
		for _, pod := range pods {
			for _, container := range pod.Spec.Containers {
				name, tag := imageOf(container)
				if v, err := version.ParseGeneric(tag); err == nil && strings.Contains(name, "kube-proxy") && pod.Spec.NodeName != "" {
					versions[pod.Spec.NodeName] = v
				}
			}
		}
	}
	return versions, nil
}

func imageOf(container corev1.Container) (name, tag string) {
	reference, _, _ := strings.Cut(container.Image, "@")
	name, tag, _ = strings.Cut(path.Base(reference), ":")
	return name, tag
}

const fixProxy = "Only a proxy that reads hints can follow a list. Use kube-proxy for Services, or Cilium with enable-service-topology."

func (c *checker) checkOtherProxies(ctx context.Context) {
	before := len(c.Findings)
	var windows []string
	for _, node := range c.objects.Nodes {
		if node.Labels[corev1.LabelOSStable] == string(corev1.Windows) {
			windows = append(windows, node.Name)
		}
	}
	if len(windows) > 0 {
		c.add(CheckOtherProxies, Warning, Likely, fmt.Sprintf("kube-proxy ignores hints on %s: %s.", words.Count(len(windows), "Windows node"), words.Some(windows, 3)),
			"Expect their calls to go to any endpoint, or run those clients on Linux.")
	}
	daemons, err := live.List[appsv1.DaemonSet](ctx, c.client, "DaemonSets", "", c.client.AppsV1().DaemonSets(metav1.NamespaceAll).List, nil)
	if err != nil {
		c.unknown(CheckOtherProxies, err)
	}
	// A list without "*" needs no hints.
	status := c.brokenIf(func(d *policy.Decision) bool { return !d.Keys.HostOnly() })
	for _, daemon := range daemons {
		seen := fmt.Sprintf("DaemonSet %s/%s", daemon.Namespace, daemon.Name)
		switch {
		case runs(daemon, ciliumAgent) != nil:
			c.checkCilium(ctx, daemon, status)
		case runs(daemon, calicoNode) != nil:
			c.checkCalico(ctx, daemon)
		case daemon.Name == "ovnkube-node":
			c.add(CheckOtherProxies, status, Likely, seen+" is OVN-Kubernetes, which ignores hints.", fixProxy)
		case proxiesServices(runs(daemon, "kube-router")):
			c.add(CheckOtherProxies, status, Likely, seen+" is kube-router's Service proxy, which ignores hints.", fixProxy)
		}
	}
	if len(c.Findings) == before {
		c.add(CheckOtherProxies, OK, Likely, "No sign of a proxy that would route these Services otherwise.", "")
	}
}

func runs(daemon *appsv1.DaemonSet, name string) *corev1.Container {
	containers := daemon.Spec.Template.Spec.Containers
	if i := slices.IndexFunc(containers, func(c corev1.Container) bool { return c.Name == name }); i >= 0 {
		return &containers[i]
	}
	return nil
}

func proxiesServices(router *corev1.Container) bool {
	return router != nil && !strings.Contains(strings.Join(slices.Concat(router.Command, router.Args), " "), "--run-service-proxy=false")
}
