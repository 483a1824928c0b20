package leader

import (
	"context"
	"encoding/json"
	"fmt"

	coordinationv1 "k8s.io/api/coordination/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"toporoute.io/toporoute/api/v1alpha1"
)

// The drains in force are recorded on the Lease, since that is the one object that every leader can read.

// maxRecordBytes is half of what an object's annotations may hold.
const maxRecordBytes = 128 << 10

// DrainRecord is each drain's spec, by its name.
type DrainRecord map[string]v1alpha1.TrafficDrainSpec

// readLease returns one that is yet to be made if there is none.
func readLease(ctx context.Context, api client.Reader, namespace string) (*coordinationv1.Lease, error) {
	lease := &coordinationv1.Lease{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: LeaseName}}
	return lease, client.IgnoreNotFound(api.Get(ctx, client.ObjectKeyFromObject(lease), lease))
}

// RecordedDrains returns the drains that a leader last recorded.
func RecordedDrains(ctx context.Context, api client.Reader, namespace string) (drains []*v1alpha1.TrafficDrain, err error) {
	ctx, cancel := context.WithTimeout(ctx, WriteTimeout)
	defer cancel()
	lease, err := readLease(ctx, api, namespace)
	var record DrainRecord
	if text := lease.Annotations[v1alpha1.AnnotationDrains]; err == nil && text != "" {
		err = json.Unmarshal([]byte(text), &record)
	}
	if err != nil {
		return nil, fmt.Errorf("reading the annotation %s of Lease %s/%s: %w", v1alpha1.AnnotationDrains, namespace, LeaseName, err)
	}
	for name, spec := range record {
		drains = append(drains, &v1alpha1.TrafficDrain{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: spec})
	}
	return drains, nil
}

// Write stores the record, unless the Lease has it already.
func (r DrainRecord) Write(ctx context.Context, api client.Reader, writer client.Writer, namespace string) error {
	var text []byte
	if len(r) > 0 {
		text, _ = json.Marshal(r) // It has no field that can fail.
	}
	if len(text) > maxRecordBytes {
		return fmt.Errorf("the drains' selectors are longer than %d KiB in all, so they are not recorded", maxRecordBytes>>10)
	}
	ctx, cancel := context.WithTimeout(ctx, WriteTimeout)
	defer cancel()
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		lease, err := readLease(ctx, api, namespace)
		if err != nil || lease.Annotations[v1alpha1.AnnotationDrains] == string(text) {
			return err
		}
		if metav1.SetMetaDataAnnotation(&lease.ObjectMeta, v1alpha1.AnnotationDrains, string(text)); len(text) == 0 {
			delete(lease.Annotations, v1alpha1.AnnotationDrains)
		}
		if lease.ResourceVersion == "" {
			return writer.Create(ctx, lease)
		}
		return writer.Update(ctx, lease)
	})
}
