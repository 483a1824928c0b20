package view

import (
	"slices"

	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"toporoute.io/toporoute/internal/routing"
)

// Backends names the Services, all in its own namespace, that an Ingress sends requests to.
func Backends(ingress *networkingv1.Ingress) []string {
	var names []string
	add := func(backend *networkingv1.IngressBackend) {
		if backend != nil && backend.Service != nil {
			names = append(names, backend.Service.Name)
		}
	}
	add(ingress.Spec.DefaultBackend)
	for _, rule := range ingress.Spec.Rules {
		if rule.HTTP != nil {
			for _, path := range rule.HTTP.Paths {
				add(&path.Backend)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// ingressIndex has, for each Service, the positions of the Ingresses that send to it.
type ingressIndex map[types.NamespacedName][]int

func indexIngresses(ingresses []*networkingv1.Ingress) ingressIndex {
	index := ingressIndex{}
	for i, ingress := range ingresses {
		for _, service := range Backends(ingress) {
			key := types.NamespacedName{Namespace: ingress.Namespace, Name: service}
			index[key] = append(index[key], i)
		}
	}
	return index
}

// IngressesTo returns the Ingresses that send to a plan's source by any of its names, each once, in the order that they were read.
func (c *Cluster) IngressesTo(p *Plan) (found []*networkingv1.Ingress) {
	source := routing.KeyOf(p.Source.Stored)
	positions := sets.New(c.ingressIndex[source]...)
	for _, m := range p.Mirrors() {
		positions.Insert(c.ingressIndex[types.NamespacedName{Namespace: source.Namespace, Name: m.Name}]...)
	}
	for _, i := range sets.List(positions) {
		found = append(found, c.Input.Ingresses[i])
	}
	return found
}
