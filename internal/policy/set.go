package policy

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/selection"

	"toporoute.io/toporoute/api/v1alpha1"
)

// Set is the policies of one namespace, or the cluster policies. The nil Set is empty.
type Set struct {
	byName map[string]*Policy
	// byTerm has each valid policy under terms of which every Service that it matches has one. Each list is in order of precedence.
	byTerm map[term][]*Policy
}

// term is a Service's name, or one of its labels. Every Service has the zero term.
type term struct{ service, key, value string }

// terms lets a Service find its policies without trying every selector.
func (p *Policy) terms() (terms []term) {
	for _, name := range p.ServiceNames {
		terms = append(terms, term{service: name})
	}
	if p.ServiceSelector == nil {
		return terms
	}
	return append(terms, p.selectorTerm())
}

// selectorTerm is one that every selected Service has.
func (p *Policy) selectorTerm() term {
	requirements, _ := p.ServiceSelector.Requirements()
	for _, r := range requirements {
		if r.Operator() == selection.Equals {
			return term{key: r.Key(), value: r.ValuesUnsorted()[0]}
		}
	}
	return term{}
}

// NewSet compiles policies, which may come in any order. A policy that is being deleted is left out.
func NewSet[O Object](objects []O) *Set {
	s := &Set{byName: make(map[string]*Policy, len(objects)), byTerm: map[term][]*Policy{}}
	for _, object := range objects {
		s.add(object)
	}
	return s
}

// With returns a Set in which some names have another policy, or for nil none. It leaves s as it is.
func (s *Set) With(changed map[string]Object) *Set {
	next := &Set{byName: maps.Clone(s.byName), byTerm: maps.Clone(s.byTerm)}
	for name, object := range changed {
		if old := next.byName[name]; old != nil {
			next.remove(old)
		}
		if object != nil {
			next.add(object)
		}
	}
	return next
}

// add and remove copy each list that they change, since an older Set shares it.
func (s *Set) add(object Object) {
	if object.GetDeletionTimestamp() != nil {
		return
	}
	p := Compile(object)
	if s.byName[p.Name] = p; p.Invalid != nil {
		return
	}
	for _, t := range p.terms() {
		at, _ := slices.BinarySearchFunc(s.byTerm[t], p, precedenceOn(t.service))
		s.byTerm[t] = slices.Insert(slices.Clip(s.byTerm[t]), at, p)
	}
}

func (s *Set) remove(p *Policy) {
	delete(s.byName, p.Name)
	for _, t := range p.terms() {
		if s.byTerm[t] = slices.DeleteFunc(slices.Clone(s.byTerm[t]), func(other *Policy) bool { return other == p }); len(s.byTerm[t]) == 0 {
			delete(s.byTerm, t)
		}
	}
}

// Len counts the policies.
func (s *Set) Len() int {
	if s == nil {
		return 0
	}
	return len(s.byName)
}

// Get returns the policy with this name, or nil.
func (s *Set) Get(name string) *Policy {
	if s == nil {
		return nil
	}
	return s.byName[name]
}

// All yields the policies in any order.
func (s *Set) All(yield func(*Policy) bool) {
	if s != nil {
		maps.Values(s.byName)(yield)
	}
}

// Matching lists the policies that name or select a Service, in order of precedence, after an invalid one that governed it last.
// Only a Scope knows both kinds.
func (s *Set) Matching(service *corev1.Service) []*Policy { return s.matching(service, nil, s.Len()) }

// matching leaves out the policies that takes, if it is set, refuses. It stops at the first few of each term,
// or the status of n policies that select the same n Services would cost n³.
func (s *Set) matching(service *corev1.Service, takes func(*Policy) bool, few int) (matching []*Policy) {
	if s == nil {
		return nil
	}
	consider := func(t term) {
		before := len(matching)
		for _, p := range s.byTerm[t] {
			if (takes == nil || takes(p)) && (t.service != "" || p.Selects(service) && !p.Names(service.Name)) {
				if matching = append(matching, p); len(matching)-before == few {
					return
				}
			}
		}
	}
	if service.Name != "" { // One with generateName has none yet at admission, and that is the zero term.
		consider(term{service: service.Name})
	}
	consider(term{})
	for key, value := range service.Labels {
		consider(term{key: key, value: value})
	}
	slices.SortFunc(matching, precedenceOn(service.Name))
	for _, record := range []string{v1alpha1.AnnotationPolicy, v1alpha1.AnnotationClusterPolicy} {
		if p := s.byName[service.Annotations[record]]; p != nil && p.Invalid != nil && p.isRecordedOn(service) {
			return slices.Insert(matching, 0, p.asRecordedOn(service))
		}
	}
	return matching
}

// Governing returns the first of Matching, or nil.
func (s *Set) Governing(service *corev1.Service) *Policy { return first(s.matching(service, nil, 1)) }

func first(policies []*Policy) *Policy {
	if len(policies) == 0 {
		return nil
	}
	return policies[0]
}
