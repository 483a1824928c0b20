package assess

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/mirror"
	"toporoute.io/toporoute/internal/routing"
)

// NameToCall is the name by which callers get a mode's routes. A mirror that an earlier mode has left is not it.
func NameToCall(source string, mode v1alpha1.Mode) string {
	switch mode {
	case v1alpha1.ModeMirror:
		return mirror.Name(source)
	case v1alpha1.ModePerDomain:
		return mirror.DomainPattern(source)
	default:
		return source
	}
}

// Call is a plan's NameToCall, or the source's own if it can have no mirror.
func Call(d *routing.Desired) string {
	if d.Decision.Mode == v1alpha1.ModeMirror && d.Mirror.Wanted == nil {
		return d.Source.Stored.Name
	}
	return NameToCall(d.Source.Stored.Name, d.Decision.Mode)
}

// Callable lists the Services that lead to a source's pods now: itself, its mirror, and one for all its domains.
func Callable(d *routing.Desired) []*corev1.Service {
	all := []*corev1.Service{d.Source.Stored}
	if d.Mirror.Stored != nil {
		all = append(all, d.Mirror.Stored)
	}
	if slices.ContainsFunc(d.Domains, func(m routing.Mirror) bool { return m.Service.Stored != nil }) {
		all = append(all, d.AllDomains())
	}
	return all
}

// CalledNow is the Service whose routes callers get now: that of Call, or the source until that is made.
func CalledNow(d *routing.Desired) *corev1.Service {
	all, name := Callable(d), Call(d)
	return all[max(0, slices.IndexFunc(all, func(s *corev1.Service) bool { return s.Name == name }))]
}
