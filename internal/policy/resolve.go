package policy

import (
	"cmp"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"toporoute.io/toporoute/api/v1alpha1"
)

// resolve sets Keys and Asked. Where an annotation is invalid, what was last in force stays.
func (d *Decision) resolve(service *corev1.Service, asked request) {
	lastKeys, _ := ParseKeys(service.Annotations[v1alpha1.AnnotationEffectiveTopologyKeys])
	if asked.keysErr != nil {
		asked.keys = lastKeys
	}
	if last := lastMode(service); asked.modeErr != nil && last != v1alpha1.ModeNone {
		asked.mode = last
	}
	// An exempt Service carries no record, so a slip in the case of None must not start to govern it.
	if asked.mode != "" || !strings.EqualFold(service.Annotations[v1alpha1.AnnotationMode], string(v1alpha1.ModeNone)) {
		d.Keys, d.Asked = asked.over(d.Policy())
	}
	clash := asked.clash(d.Keys, d.Asked)
	switch p := d.Policy(); {
	case clash == nil:
	case lastMode(service) == v1alpha1.ModePerDomain && d.Keys.ValidateIn(v1alpha1.ModePerDomain) == nil:
		d.Asked = v1alpha1.ModePerDomain
	case asked.keys != nil && lastKeys != nil && lastKeys.ValidateIn(d.Asked) == nil:
		d.Keys = lastKeys
	case d.Keys.HostOnly():
		d.Asked = v1alpha1.ModeMirror
	case p == nil:
		d.Keys, d.Asked = nil, ""
	case p.Keys.ValidateIn(d.Asked) == nil:
		d.Keys = p.Keys
	default:
		d.Keys, d.Asked = p.Keys, p.Mode
	}
	d.Hold = !d.Governed() || asked.modeErr != nil
	for _, err := range []error{asked.keysErr, asked.modeErr, clash} {
		switch {
		case err != nil && d.Governed():
			d.Notes.Addf(v1alpha1.ReasonInvalidAnnotation, "%v; %s stays in force, in %s mode", err, d.Keys, d.Asked)
		case err != nil:
			d.Notes.Addf(v1alpha1.ReasonInvalidAnnotation, "%v; no list is in force", err)
		}
	}
}

// keepOwnMirror keeps a cluster policy from deleting a mirror that a team got with a list of its own, and may be calling.
func (d *Decision) keepOwnMirror(service *corev1.Service, asked request) {
	if d.Policy().IsCluster() && (asked.keys != nil || asked.keysErr != nil) && asked.mode == "" && d.Asked != v1alpha1.ModeMirror &&
		lastMode(service) == v1alpha1.ModeMirror && d.Keys.ValidateIn(v1alpha1.ModeMirror) == nil {
		d.Notes.Addf(v1alpha1.ReasonMirrorKept, "the Service has a list of its own and a mirror, so it stays in Mirror mode under %s. Annotate it with %s: Mirror to keep that, or with %s to follow the policy",
			d.Policy(), v1alpha1.AnnotationMode, d.Asked)
		d.Asked = v1alpha1.ModeMirror
	}
}

// resolveDomainKey takes the Service's own, or the one that was last in force if that is invalid; else the policy's, or the default.
func (d *Decision) resolveDomainKey(service *corev1.Service) {
	usable := func(key string) string {
		if checkDomainKey(key, d.Keys) != nil {
			return ""
		}
		return key
	}
	if d.DomainKey = d.Keys.LastRelative(); d.Policy() != nil {
		d.DomainKey = cmp.Or(usable(d.Policy().DomainKey), d.DomainKey)
	} else if readRequest(service).mode == "" { // It had the mode from a policy, and so the key too.
		d.DomainKey = cmp.Or(usable(service.Annotations[v1alpha1.AnnotationEffectiveDomainKey]), d.DomainKey)
	}
	if own, set := domainKeyOf(service); set {
		d.DomainKey = cmp.Or(usable(own), usable(service.Annotations[v1alpha1.AnnotationEffectiveDomainKey]), d.DomainKey)
		if err := checkDomainKey(own, d.Keys); err != nil {
			d.Notes.Addf(v1alpha1.ReasonInvalidAnnotation, "%v; %s stays in force", err, d.DomainKey)
		}
	}
}
