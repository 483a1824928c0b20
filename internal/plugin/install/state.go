package install

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/utils/ptr"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/leader"
)

// State is whether a manager is alive.
type State int

const (
	// Unknown means that no sign of life was seen, and some could not be looked for.
	Unknown State = iota
	// Running means that a manager was seen to act.
	Running
	// Stopped means that every sign was looked for, and none was seen.
	Stopped
)

// Sign is the result of looking for a manager.
type Sign struct {
	State State
	// Err is why the State is Unknown.
	Err error
}

func signOf(seen bool, err error) Sign {
	switch {
	case seen:
		return Sign{State: Running}
	case err != nil:
		return Sign{Unknown, err}
	}
	return Sign{State: Stopped}
}

// Look watches the Lease, and then tries the webhooks, which a standby or a manager with no leader election answers too.
// If the operator's namespace refuses the dry runs, they go to one where the user may have more rights.
func (in *Installation) Look(ctx context.Context, own string) Sign {
	in.client.Progress.Step("Looking for the operator")
	lease := in.WatchLease(ctx)
	if lease.State == Running {
		return lease.Sign
	}
	calls := in.CallWebhooks(ctx, in.Namespace)
	if calls.Err != nil {
		calls = in.CallWebhooks(ctx, own)
	}
	return in.Judge(lease, calls)
}

// Judge puts the two signs together.
func (in *Installation) Judge(lease Lease, calls Calls) Sign {
	if len(in.Hooks) == 0 && in.HooksErr == nil { // No dry run could have reached a manager.
		calls.Err = nil
	}
	return signOf(lease.State == Running || calls.Any(), cmp.Or(lease.Err, calls.Err))
}

// renewalWait covers three of a leader's renewals.
const renewalWait = 3*leader.RetryPeriod + 100*time.Millisecond

// Lease is what the operator's Lease shows.
type Lease struct {
	Sign
	// Holder is empty if there is no Lease, or it was given up.
	Holder string
}

// WatchLease waits to see a renewal. Comparing times would trust two machines' clocks.
func (in *Installation) WatchLease(ctx context.Context) (found Lease) {
	var (
		first    *coordinationv1.Lease
		deadline time.Time
		renewed  bool
	)
	err := wait.PollUntilContextCancel(ctx, leader.RetryPeriod/4, true, func(ctx context.Context) (bool, error) {
		asked := time.Now() // A slow answer must not pass for a silent leader.
		lease, err := in.client.CoordinationV1().Leases(in.Namespace).Get(ctx, leader.LeaseName, metav1.GetOptions{})
		if err != nil {
			return false, err
		}
		if first == nil {
			first, deadline = lease, time.Now().Add(renewalWait)
		}
		found.Holder, _, _ = strings.Cut(ptr.Deref(lease.Spec.HolderIdentity, ""), "_")
		renewed = found.Holder != "" && !lease.Spec.RenewTime.Equal(first.Spec.RenewTime)
		return renewed || found.Holder == "" || asked.After(deadline), nil
	})
	if err == nil || apierrors.IsNotFound(err) {
		err = in.NamespaceErr // It may lead elsewhere.
	}
	found.Sign = signOf(renewed, err)
	return found
}

// Calls is which Service webhooks acted on a dry run.
type Calls struct {
	Defaulted, Denied bool
	// Took is the time of the slower dry run.
	Took time.Duration
	// Err is why there was no dry run.
	Err error
}

// Any reports whether a manager answered.
func (c Calls) Any() bool { return c.Defaulted || c.Denied }

// CallWebhooks has the API server call the webhooks, which tests the whole path: address, network and certificate.
func (in *Installation) CallWebhooks(ctx context.Context, namespace string) Calls {
	var took time.Duration
	try := func(keys string) (*corev1.Service, error) {
		defer func(start time.Time) { took = max(took, time.Since(start)) }(time.Now())
		return in.client.CoreV1().Services(namespace).Create(ctx, &corev1.Service{
			ObjectMeta: metav1.ObjectMeta{GenerateName: "toporoute-doctor-", Annotations: map[string]string{v1alpha1.AnnotationTopologyKeys: keys}},
			Spec:       corev1.ServiceSpec{Ports: []corev1.ServicePort{{Port: 80}}},
		}, metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}})
	}
	answer, err := try(v1alpha1.AnyKey)
	if err != nil {
		return Calls{Err: fmt.Errorf("trying the webhooks with a dry run: %w", err)}
	}
	_, err = try("not a list")
	return Calls{
		Defaulted: metav1.HasAnnotation(answer.ObjectMeta, v1alpha1.AnnotationEffectiveTopologyKeys),
		Denied:    err != nil && strings.Contains(err.Error(), "denied the request") && strings.Contains(err.Error(), v1alpha1.AnnotationTopologyKeys),
		Took:      took,
	}
}
