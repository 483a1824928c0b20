package bundle

import (
	"slices"

	"k8s.io/apimachinery/pkg/labels"

	"toporoute.io/toporoute/internal/plugin/manifest"
)

// podIndex finds the pods that a selector takes. It indexes a namespace by label only once that is asked about.
type podIndex struct {
	byNamespace map[string][]*manifest.Pod
	byLabel     map[podLabel][]*manifest.Pod
}

type podLabel struct{ namespace, key, value string }

// selected takes a selector that is not empty.
func (x podIndex) selected(namespace string, selector map[string]string) []*manifest.Pod {
	for _, pod := range x.byNamespace[namespace] {
		for key, value := range pod.Labels {
			label := podLabel{namespace, key, value}
			x.byLabel[label] = append(x.byLabel[label], pod)
		}
	}
	delete(x.byNamespace, namespace)
	var candidates [][]*manifest.Pod
	for key, value := range selector {
		candidates = append(candidates, x.byLabel[podLabel{namespace, key, value}])
	}
	fewest, selects := slices.MinFunc(candidates, func(a, b []*manifest.Pod) int { return len(a) - len(b) }), labels.SelectorFromValidatedSet(selector)
	return slices.DeleteFunc(slices.Clone(fewest), func(pod *manifest.Pod) bool { return !selects.Matches(labels.Set(pod.Labels)) })
}
