package doctor

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"

	"toporoute.io/toporoute/internal/plugin/live"
	"toporoute.io/toporoute/internal/plugin/view"
	"toporoute.io/toporoute/internal/policy"
)

const viaClusterIP = "Annotate the Ingress with " + view.ServiceUpstream + "=true, so that the node's proxy routes. "

// ingressNginx is what was seen of that controller.
type ingressNginx struct {
	controllers []*appsv1.Deployment
	// classes holds the names that it serves. "" is among them if it takes the Ingresses that name none.
	classes sets.Set[string]
	// defined holds the names of all IngressClasses. Whether it serves any other name, only its Deployment tells.
	defined sets.Set[string]
	// classErr and controllersErr are why the IngressClasses and the Deployments could not be read.
	classErr, controllersErr error
}

// findIngressNginx does without the Deployments if it may not read them.
func (c *checker) findIngressNginx(ctx context.Context) ingressNginx {
	nginx := ingressNginx{classes: sets.New[string](), defined: sets.New[string]()}
	nginx.controllers, nginx.controllersErr = c.deployments(ctx, metav1.NamespaceAll, "app.kubernetes.io/name=ingress-nginx,app.kubernetes.io/component=controller")
	for _, controller := range nginx.controllers {
		nginx.classes.Insert(cmp.Or(flagOf(controller.Spec.Template.Spec, "ingress-class"), "nginx"))
		if flagOf(controller.Spec.Template.Spec, "watch-ingress-without-class") == "true" {
			nginx.classes.Insert("")
		}
	}
	classes, err := live.List[networkingv1.IngressClass](ctx, c.client, "IngressClasses", "", c.client.NetworkingV1().IngressClasses().List, nil)
	for _, class := range classes {
		if nginx.defined.Insert(class.Name); class.Spec.Controller == "k8s.io/ingress-nginx" {
			nginx.classes.Insert(class.Name)
		}
	}
	nginx.classErr = err
	return nginx
}

func (c *checker) checkIngressNginx(ctx context.Context) {
	nginx := c.findIngressNginx(ctx)
	behind, err := c.nginxBackends(nginx)
	if err != nil && len(c.governed) > 0 {
		c.unknown(CheckIngresses, fmt.Errorf("whether ingress-nginx sends to a governed Service is not known: %w", err))
	}
	var ignored, preferClose affected
	for _, g := range c.governed {
		for _, service := range []*corev1.Service{g.source, g.mirror} {
			switch {
			case !behind.include(service) || policy.HasAutoTopology(service):
			case service != g.hinted() && distribution(service) == "": // It has no hints to ignore.
			case distribution(service) == policy.PreferClose:
				preferClose = append(preferClose, service)
			default:
				ignored = append(ignored, service)
			}
		}
	}
	if len(ignored)+len(preferClose) == 0 && nginx.classes.Len() > 0 && err == nil {
		c.add(CheckIngresses, OK, Likely, "ingress-nginx seems to be installed. It calls pods directly, past kube-proxy, but no Service that was checked loses its hints by that.", "")
	}
	c.about(ignored, CheckIngresses, Warning, "ingress-nginx knows no trafficDistribution but PreferClose, so it ignores the hints of %s, and sends to any pod.",
		viaClusterIP+"Or, for zone hints only, send it to a Service with trafficDistribution: PreferClose, and run it with --enable-topology-aware-routing.")
	if len(preferClose) == 0 {
		return
	}
	const fix = viaClusterIP + "Or run it with that flag."
	switch {
	case len(nginx.controllers) == 0:
		c.about(preferClose, CheckIngresses, Unknown,
			"ingress-nginx reads the zone hints of %s only with --enable-topology-aware-routing. Its Deployment was not seen, so that is not known.", fix)
	case slices.ContainsFunc(nginx.controllers, lacksTopologyFlag):
		c.about(preferClose, CheckIngresses, Warning, "ingress-nginx runs without --enable-topology-aware-routing, so it ignores the hints of %s.", fix)
	}
}

func lacksTopologyFlag(controller *appsv1.Deployment) bool {
	return flagOf(controller.Spec.Template.Spec, "enable-topology-aware-routing") != "true"
}

// nginxBackends returns the Services whose pods ingress-nginx calls directly. An Ingress names only Services of its own namespace.
func (c *checker) nginxBackends(nginx ingressNginx) (backends, error) {
	found := backends{sets.New[types.NamespacedName]()}
	ingresses, err := c.objects.Ingresses, c.objects.Gaps.Ingresses
	if len(ingresses) == 0 {
		return found, err
	}
	for _, ingress := range ingresses {
		class := ptr.Deref(ingress.Spec.IngressClassName, "")
		if !nginx.defined.Has(class) {
			err = nginx.controllersErr
		}
		if !nginx.classes.Has(class) || ingress.Annotations[view.ServiceUpstream] == "true" {
			continue
		}
		for _, service := range view.Backends(ingress) {
			found.Insert(types.NamespacedName{Namespace: ingress.Namespace, Name: service})
		}
	}
	return found, cmp.Or(nginx.classErr, err)
}
