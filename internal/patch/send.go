package patch

import (
	"encoding/json"

	"gomodules.xyz/jsonpatch/v2"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Sender makes one request with a JSON patch. dryRun is as in metav1.PatchOptions.
type Sender func(body []byte, dryRun []string) error

// Send makes the patch, or fails with a conflict if the object no longer has resourceVersion.
func (p Patch) Send(resourceVersion string, send Sender) error {
	err := p.sendLocked(resourceVersion, send, nil)
	if !apierrors.IsInvalid(err) {
		return err
	}
	// The API server applies a patch before it compares versions, and calls it invalid if a path has gone meanwhile.
	// A patch of the version alone tells that apart from a real refusal.
	if stale := Patch(nil).sendLocked(resourceVersion, send, []string{metav1.DryRunAll}); apierrors.IsConflict(stale) || apierrors.IsNotFound(stale) {
		return stale
	}
	return err
}

func (p Patch) sendLocked(resourceVersion string, send Sender, dryRun []string) error {
	body, err := json.Marshal(append(Patch{jsonpatch.NewOperation("replace", "/metadata/resourceVersion", resourceVersion)}, p...))
	if err != nil {
		return err
	}
	return send(body, dryRun)
}
