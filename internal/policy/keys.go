package policy

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/topology/listkey"
)

// Keys is a list of node label keys, nearest first.
type Keys []string

// ParseKeys reads a comma-separated list, ignoring white space around each key, and validates it.
func ParseKeys(text string) (Keys, error) {
	if strings.TrimSpace(text) == "" {
		return nil, Keys(nil).Validate()
	}
	keys := Keys(strings.SplitN(text, ",", v1alpha1.MaxTopologyKeys+1))
	for i := range keys {
		keys[i] = strings.TrimSpace(keys[i])
	}
	if err := keys.Validate(); err != nil {
		return nil, err
	}
	return keys, nil
}

// Validate applies the rules that the CRD has for topologyKeys.
func (k Keys) Validate() error {
	if len(k) == 0 {
		return errors.New("write at least one key, such as topology.kubernetes.io/zone,*")
	}
	if len(k) > v1alpha1.MaxTopologyKeys {
		return fmt.Errorf("write at most %d keys", v1alpha1.MaxTopologyKeys)
	}
	for i, key := range k {
		switch value := listkey.CallerValue(key, nil); {
		case key == v1alpha1.AnyKey && i < len(k)-1:
			return errors.New(`"*" matches everything, so keys after it would never be used: move "*" to the end`)
		case key != v1alpha1.AnyKey && len(validation.IsQualifiedName(listkey.LabelOf(key))) > 0:
			return fmt.Errorf("%s is not a node label key: write bare keys between commas, such as example.com/rack,*", quote(key))
		case listkey.IsNamed(key) && (value == "" || len(validation.IsValidLabelValue(value)) > 0):
			return fmt.Errorf("%s does not end in a label value: write label=value, such as topology.kubernetes.io/zone=a", quote(key))
		case slices.Contains(k[:i], key):
			return fmt.Errorf("write %s only once", key)
		}
	}
	return nil
}

// ValidateIn says why a mode cannot express a valid list.
func (k Keys) ValidateIn(mode v1alpha1.Mode) error {
	switch {
	case mode == v1alpha1.ModePerDomain && len(k) > 0 && k.LastRelative() == "":
		return errors.New("PerDomain makes a Service for each value of a node label, so the list needs one, such as example.com/site")
	case !k.Strict(), mode == v1alpha1.ModePerDomain, mode == v1alpha1.ModeNone, mode == v1alpha1.ModeMirror && k.HostOnly():
		return nil
	case k.HostOnly():
		return fmt.Errorf(`kubernetes.io/hostname without "*" refuses traffic, which hints cannot do and only a mirror Service can, `+
			`but the mode is %s: write %s: Mirror, or end the list with "*"`, mode, v1alpha1.AnnotationMode)
	}
	return fmt.Errorf(`hints cannot refuse traffic, so end the list with "*", or write %s: PerDomain, which makes a Service for each domain`, v1alpha1.AnnotationMode)
}

// Strict reports whether the list lacks "*", and so refuses a caller that has no match.
func (k Keys) Strict() bool { return len(k) > 0 && k[len(k)-1] != v1alpha1.AnyKey }

// Open returns a strict list with "*" at its end, in place of the last key if there is no room.
func (k Keys) Open() Keys {
	return append(slices.Clone(k[:min(len(k), v1alpha1.MaxTopologyKeys-1)]), v1alpha1.AnyKey)
}

// LastRelative returns the last key that is a plain label, or "".
func (k Keys) LastRelative() string {
	for _, key := range slices.Backward(k) {
		if listkey.IsRelative(key) {
			return key
		}
	}
	return ""
}

// beforeNamed returns the keys before the first named one. No trafficDistribution comes near the rest.
func (k Keys) beforeNamed() Keys {
	if i := slices.IndexFunc(k, listkey.IsNamed); i >= 0 {
		return k[:i]
	}
	return k
}

// HostOnly reports whether this is the one strict list that a single mirror can express.
func (k Keys) HostOnly() bool { return len(k) == 1 && k[0] == corev1.LabelHostname }

// String is the list as an annotation holds it.
func (k Keys) String() string { return strings.Join(k, ",") }

// quote makes a user's text safe and short enough for a message.
func quote(text string) string {
	const longest = 100
	if len(text) > longest {
		return fmt.Sprintf("%.*q...", longest, text)
	}
	return fmt.Sprintf("%q", text)
}
