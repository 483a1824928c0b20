package plugin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/clientcmd"

	"toporoute.io/toporoute/internal/measure"
	"toporoute.io/toporoute/internal/plugin/live"
	"toporoute.io/toporoute/internal/plugin/manifest"
	"toporoute.io/toporoute/internal/plugin/report"
	"toporoute.io/toporoute/internal/routing"
	"toporoute.io/toporoute/internal/telemetry"
)

// prometheusTimeout applies unless --request-timeout is given.
const prometheusTimeout = time.Minute

// readBaseline returns nil if none is asked for.
func (s *session) readBaseline(o *reportOptions) (*report.Report, error) {
	if o.baseline == "" {
		return nil, nil
	}
	if o.baseline == manifest.Stdin && slices.Contains(o.in.paths, manifest.Stdin) {
		return nil, errors.New("--baseline and -f cannot both read standard input")
	}
	files, err := manifest.Read([]string{o.baseline}, false, s.In)
	if err != nil {
		return nil, fmt.Errorf("--baseline: %w", err)
	}
	if len(files) != 1 || files[0].Name != manifest.NameOf(o.baseline) {
		return nil, fmt.Errorf("--baseline: %s: name a file, not a folder", o.baseline)
	}
	earlier, err := report.ParseBaseline(files[0].Text)
	if err != nil {
		return nil, fmt.Errorf("--baseline: %s: %w", files[0].Name, err)
	}
	return earlier, nil
}

// queryPrometheus returns nil if none is named.
func (s *session) queryPrometheus(ctx context.Context, options telemetry.Options) (*measure.Reading, error) {
	if options.URL == "" {
		return nil, nil
	}
	prometheus, err := telemetry.NewPrometheus(options)
	if err != nil {
		return nil, err
	}
	timeout, err := clientcmd.ParseTimeout(*s.kube.Timeout)
	if err != nil {
		return nil, fmt.Errorf("--request-timeout: %w", err)
	}
	timeout = cmp.Or(timeout, prometheusTimeout)
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	s.progress.Step("Querying Prometheus")
	reading, err := prometheus.Read(ctx)
	if err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		err = fmt.Errorf("querying Prometheus: no answer within %s: check --prometheus-url, shorten the query's range, or raise --request-timeout", timeout)
	}
	return reading, err
}

// readForReport reads the files if there are any, and otherwise the cluster.
func (s *session) readForReport(ctx context.Context, o *reportOptions) (objects routing.Objects, err error) {
	o.Command = "kubectl toporoute report"
	if len(o.in.paths) == 0 {
		return s.readClusterForReport(ctx, o)
	}
	o.Command += " -f DUMP"
	files, err := o.in.read(s)
	if err == nil {
		objects, err = o.in.load(ctx, s, files)
	}
	if err = cmp.Or(err, o.in.requireCluster(objects)); err != nil {
		return objects, err
	}
	if only := *s.kube.Namespace; only != "" && !o.allNamespaces {
		o.Namespace = only
		objects, err = filterByNamespace(only, objects)
	}
	return objects, cmp.Or(err, o.in.requireNamespaces(objects))
}

func (s *session) readClusterForReport(ctx context.Context, o *reportOptions) (objects routing.Objects, err error) {
	client, err := s.connect()
	if errors.Is(err, errNoKubeconfig) {
		err = fmt.Errorf("%w. To report with no cluster, give a dump with -f", err)
	}
	if err != nil {
		return objects, err
	}
	if o.allNamespaces {
		o.Command += " -A"
	} else if o.Namespace, err = s.namespace(); err != nil {
		return objects, err
	} else {
		o.Command += " -n NAMESPACE"
	}
	if objects, err = client.Read(ctx, live.Scope{Namespaces: []string{o.Namespace}, SkipRefused: o.allNamespaces}); err != nil {
		return objects, err
	}
	if len(objects.Services) == 0 && !o.allNamespaces {
		return objects, fmt.Errorf("namespace %q has no Service: name another with -n, or give -A", o.Namespace)
	}
	if err := cmp.Or(o.in.applyFlags(s, &objects), client.ReadDemand(ctx, &objects, objects.Sources())); err != nil {
		return objects, err
	}
	client.ReadIngresses(ctx, &objects, o.Namespace)
	// Profiles that no policy plans from still tell of volumes and callers.
	if profiles, err := client.Profiles(ctx, o.Namespace, ""); err == nil {
		objects.Profiles = profiles
	} else if !errors.Is(err, live.ErrNotInstalled) {
		objects.Remarks.Addf(report.ReasonNotKnown, "TrafficProfiles could give volumes and callers, but cannot be read: %v", err)
	}
	o.Pod = podGetter(ctx, client)
	return objects, ctx.Err()
}

// podGetter reads the few pods whose workloads get advice. It stops asking once it is refused.
func podGetter(ctx context.Context, client *live.Client) func(types.NamespacedName) *corev1.Pod {
	var refused atomic.Bool
	return func(key types.NamespacedName) *corev1.Pod {
		if refused.Load() {
			return nil
		}
		pod, err := client.CoreV1().Pods(key.Namespace).Get(ctx, key.Name, metav1.GetOptions{})
		if err != nil {
			refused.CompareAndSwap(false, !apierrors.IsNotFound(err))
			return nil
		}
		return pod
	}
}
