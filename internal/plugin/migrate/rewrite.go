package migrate

import (
	"maps"

	"go.yaml.in/yaml/v3"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"toporoute.io/toporoute/internal/plugin/manifest"
)

var localPolicy = field{key: "internalTrafficPolicy", value: string(corev1.ServiceInternalTrafficPolicyLocal)}

// editText applies a translation to the text of a Service.
func (t *translation) editText(e *editor, service *yaml.Node) {
	if !e.firstVisit(manifest.Resolve(service)) {
		return
	}
	spec := lookup(service, "spec").value
	var replacement []field
	if existing := lookup(spec, localPolicy.key); t.local && existing.key != nil {
		e.replace(existing, []field{localPolicy})
	} else if t.local {
		replacement = []field{localPolicy}
	}
	e.replace(lookup(spec, oldField), replacement)
	if len(t.annotations) > 0 {
		e.add(service, []string{"metadata", "annotations"}, t.annotations)
	}
}

// editData makes the same changes in its parsed data, against which the new text is checked.
func (t *translation) editData(service *unstructured.Unstructured, annotations map[string]string) error {
	unstructured.RemoveNestedField(service.Object, "spec", oldField)
	if t.local {
		return unstructured.SetNestedField(service.Object, localPolicy.value, "spec", localPolicy.key)
	}
	if len(t.annotations) > 0 {
		all := map[string]string{}
		maps.Copy(all, annotations)
		for _, f := range t.annotations {
			all[f.key] = f.value
		}
		service.SetAnnotations(all)
	}
	return nil
}
