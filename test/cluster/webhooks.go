package cluster

import (
	"context"
	"errors"
	"math/rand/v2"
	"net"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/test/build"
)

// WebhookURL returns one address for all replicas. Like a Service, it sends each connection to a serving replica.
func (c *Cluster) WebhookURL(ctx context.Context) (string, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.webhooks == nil {
		listener, err := new(net.ListenConfig).Listen(ctx, "tcp", hostPort(Loopback, 0))
		if err != nil {
			return "", err
		}
		c.webhooks = Forward(ctx, listener, c.webhookBackends)
	}
	return "https://" + c.webhooks.Address(), nil
}

func (c *Cluster) webhookBackends() []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	var backends []string
	for _, i := range rand.Perm(len(c.managers)) {
		if m := c.managers[i]; m.serving.Load() && m.Running() {
			backends = append(backends, m.WebhookAddress)
		}
	}
	return backends
}

// WebhooksAnswer returns nil only if the API server reaches both Service webhooks. They fail open,
// so a failed call shows as a Service that is not defaulted, or an invalid one that is let in.
func (c *Cluster) WebhooksAnswer(ctx context.Context) error {
	probe := build.Service(metav1.NamespaceDefault, "probe").Annotation(v1alpha1.AnnotationTopologyKeys, build.Any)
	valid := probe.Obj()
	if err := c.Client.Create(ctx, valid, client.DryRunAll); err != nil {
		return err
	}
	if valid.Annotations[v1alpha1.AnnotationEffectiveTopologyKeys] == "" {
		return errors.New("a Service was not defaulted, so the call to the mutating webhook failed")
	}
	switch err := c.Client.Create(ctx, probe.Annotation(v1alpha1.AnnotationMode, "Sideways").Obj(), client.DryRunAll); {
	case err == nil:
		return errors.New("an invalid Service was admitted, so the call to the validating webhook failed")
	case strings.Contains(err.Error(), `toporoute.io" denied`):
		return nil
	default:
		return err
	}
}
