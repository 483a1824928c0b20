package mirror

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"toporoute.io/toporoute/api/v1alpha1"
)

// A domain's Service is named STEM-topology-FORM. No form holds the word "topology", so a name splits in only one way,
// and is never that of a plain mirror.
const (
	separator = suffix + "-"
	// longestForm leaves 21 characters for a stem, so that a Service with a name that short is never cut.
	longestForm = 32
	longestStem = validation.DNS1035LabelMaxLength - len(separator) - longestForm
)

var notInName = regexp.MustCompile(`[^a-z0-9]+`)

// Form returns a label's value as it stands in a name. It depends on the value alone, so that a pod can be told it.
func Form(value string) string {
	if len(value) <= longestForm && len(validation.IsDNS1123Label(value)) == 0 && !strings.Contains(value, "topology") {
		return value
	}
	readable := notInName.ReplaceAllString(strings.ToLower(value), "-")
	for strings.Contains(readable, "topology") {
		readable = strings.ReplaceAll(readable, "topology", "topo")
	}
	return hashed(readable, value, longestForm)
}

// hashed cuts text to make room for a dash and eight hex digits of whole's hash.
func hashed(text, whole string, length int) string {
	sum := sha256.Sum256([]byte(whole))
	return fmt.Sprintf("%s-%x", strings.TrimRight(text[:min(len(text), length-9)], "-"), sum[:4])
}

// DomainName returns the name of a source's Service for the domain with a label value.
func DomainName(source, value string) string { return joinName(source, Form(value)) }

// DomainPattern stands for the names of all of a source's domains.
func DomainPattern(source string) string { return source + separator + "*" }

func joinName(source, form string) string {
	if name := source + separator + form; len(name) <= validation.DNS1035LabelMaxLength {
		return name
	}
	return hashed(source, source, longestStem) + separator + form
}

// Stems lists what the names of a source's domains can start with: its own name, and that cut short if it is long.
func Stems(source string) []string {
	if len(source) <= longestStem {
		return []string{source}
	}
	return []string{source, hashed(source, source, longestStem)}
}

var hashEnding = regexp.MustCompile(`-[0-9a-f]{8}$`)

// MayBeCut reports whether a stem looks like a long name that was cut short.
func MayBeCut(stem string) bool { return len(stem) <= longestStem && hashEnding.MatchString(stem) }

// StemOf is false for a name that no domain's Service can have.
func StemOf(name string) (stem string, found bool) {
	i := strings.LastIndex(name, separator)
	if i <= 0 || strings.Contains(name[i+len(separator):], "topology") {
		return "", false
	}
	return name[:i], true
}

// IsNameFor reports whether name is that of a source's mirror, or of one of its domains.
func IsNameFor(name, source string) bool {
	if stem, found := StemOf(name); found {
		return source != "" && joinName(source, name[len(stem)+len(separator):]) == name
	}
	return source != "" && Name(source) == name
}

// Domain is what a domain's Service records.
type Domain struct {
	// Value is that of the first of Keys, which are comma-separated.
	Value, Keys string
	// VacantSince is zero while a node has the value.
	VacantSince time.Time
}

// DomainOf reads a Service's records. Those that are missing or unreadable are zero.
func DomainOf(service *corev1.Service) Domain {
	since, _ := time.Parse(time.RFC3339, service.Annotations[v1alpha1.AnnotationVacantSince])
	return Domain{Value: service.Labels[v1alpha1.LabelDomain], Keys: service.Annotations[v1alpha1.AnnotationDomainKeys], VacantSince: since}
}

// Key returns the node label that the domain is a value of.
func (d Domain) Key() string {
	key, _, _ := strings.Cut(d.Keys, ",")
	return key
}

// DomainService is Service for one domain. It is headless if its source is.
func DomainService(source, stored *corev1.Service, name string, domain Domain, retain bool) ServiceChange {
	return desire(source, stored, name, func(wanted *corev1.Service) {
		wanted.Labels[v1alpha1.LabelDomain] = domain.Value
		wanted.Annotations = annotate(wanted.Annotations, ByHints, retain)
		wanted.Annotations[v1alpha1.AnnotationDomainKeys] = domain.Keys
		delete(wanted.Annotations, v1alpha1.AnnotationVacantSince)
		if !domain.VacantSince.IsZero() {
			wanted.Annotations[v1alpha1.AnnotationVacantSince] = domain.VacantSince.UTC().Format(time.RFC3339)
		}
		copySpec(&wanted.Spec, &source.Spec, ByHints)
	})
}

// PodAnnotation returns the annotation in which a pod is told its node's value of a label. It is false if that would be too long,
// and for Node Feature Discovery's, of which there are up to hundreds that name hardware and no place.
func PodAnnotation(label string) (annotation string, given bool) {
	annotation = v1alpha1.PodDomainPrefix + label
	if prefix, name, found := strings.Cut(label, "/"); found {
		annotation = prefix + "." + v1alpha1.PodDomainPrefix + name
	}
	return annotation, len(validation.IsQualifiedName(annotation)) == 0 && !strings.HasPrefix(label, "feature.node.kubernetes.io/")
}

// IsPodAnnotation reports whether PodAnnotation could have made a name.
func IsPodAnnotation(name string) bool {
	return strings.Contains("."+name, "."+v1alpha1.PodDomainPrefix)
}

// MaxPodAnnotations keeps a pod well within the API server's 256 KiB of annotations, past which its updates would be refused.
const MaxPodAnnotations = 256

// PodAnnotations returns what a pod on a node with these labels is told. That is nothing if they are more than MaxPodAnnotations.
// It is every label, and not only those that some policy uses, since a pod may be scheduled before its policy is made.
func PodAnnotations(nodeLabels map[string]string) map[string]string {
	annotations := map[string]string{}
	for label, value := range nodeLabels {
		if annotation, given := PodAnnotation(label); given && value != "" {
			annotations[annotation] = Form(value)
		}
	}
	if len(annotations) > MaxPodAnnotations {
		return nil
	}
	return annotations
}
