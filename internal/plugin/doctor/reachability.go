package doctor

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"

	"toporoute.io/toporoute/internal/plugin/install"
	"toporoute.io/toporoute/internal/topology"
)

const (
	fixCertificate = "Check that the certificate is current and from the published CA; the API server's log names the cause."
	fixPlatform    = " On a private GKE cluster, the chart's webhook.port=10250 needs no firewall rule. " +
		"Where the control plane has no route to pods, as on EKS with another CNI, set hostNetwork=true."
)

// whyUnanswered tells a manager that is not ready from one that the API server cannot reach. The webhooks fail open and
// the API server keeps the error to itself, so the evidence is who is ready, and whether a call waited out its timeout.
func (c *checker) whyUnanswered(ctx context.Context, h install.Hook, calls install.Calls) (cause, fix string) {
	if calls.Any() {
		return " One of the two Service webhooks did answer.", fixCertificate + " If only some calls fail, look for one replica that cannot be reached."
	}
	ports, err := c.webhookPorts(ctx, h)
	switch {
	case err != nil:
		return "", "Check that a manager is ready, and that the API server can reach it there. " + fixCertificate
	case len(ports) == 0:
		return " No manager is ready behind that Service.", "Start one, or see why its readiness probe fails."
	}
	port := strings.Join(ports, " and ")
	fix = fmt.Sprintf("Open TCP port %s from the control plane to the manager, in firewalls and NetworkPolicies.", port)
	if h.Client.Service != nil {
		fix += fixPlatform
	}
	if calls.Took < h.Timeout {
		return "", "Check that the manager runs. " + fixCertificate + " If the connection is refused: " + fix
	}
	return fmt.Sprintf(" It timed out after %s, so the API server cannot reach port %s, or the manager hangs. Other writes of Services can wait as long.",
		calls.Took.Round(time.Second), port), fix
}

// webhookPorts returns the ports that the API server connects to. For a Service those are its ready pods' own, not 443.
func (c *checker) webhookPorts(ctx context.Context, h install.Hook) ([]string, error) {
	if h.Client.Service == nil {
		address, err := url.ParseRequestURI(h.Target())
		if err != nil {
			return nil, err
		}
		return []string{cmp.Or(address.Port(), "443")}, nil
	}
	found, err := c.client.Slices(ctx, h.Client.Service.Namespace, h.Client.Service.Name)
	ports := sets.New[string]()
	for _, slice := range found {
		if slices.ContainsFunc(slice.Endpoints, func(e discoveryv1.Endpoint) bool { return topology.IsReady(&e) }) {
			for _, p := range slice.Ports {
				ports.Insert(strconv.Itoa(int(ptr.Deref(p.Port, 0))))
			}
		}
	}
	return sets.List(ports), err
}
