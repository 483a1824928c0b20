package main

import (
	"context"
	"net"
	"os"
	"path/filepath"
	"strings"
	"time"

	"k8s.io/client-go/rest"

	"toporoute.io/toporoute/test/cluster"
)

// keep lets the user's kubectl in through listener, and prints the routes whenever they change, until ctx ends.
func (d *demo) keep(ctx context.Context, listener net.Listener) error {
	config := rest.CopyConfig(d.cluster.Config)
	apiServer := []string{strings.TrimPrefix(config.Host, "https://")}
	forwarder := cluster.Forward(ctx, listener, func() []string { return apiServer })
	defer forwarder.Close()
	config.Host = "https://" + forwarder.Address()
	kubeconfig, err := d.cluster.WriteKubeconfig(config)
	if err != nil {
		return err
	}
	shown, err := d.observeSteered(ctx)
	if err != nil {
		return err
	}
	d.say("", "The cluster stays up until Ctrl-C. In another shell of the same user, try:", "", indent(strings.Join([]string{
		`export KUBECONFIG="` + kubeconfig + `"`,
		`export PATH="` + d.cluster.Binaries.Dir + ":" + filepath.Dir(os.Getenv(cluster.PluginEnv)) + `:$PATH"`,
		"kubectl label node a2 example.com/rack=r2 --overwrite",
		"kubectl -n shop delete pod cart-b1 --force",
		"kubectl -n shop edit trp " + policy,
	}, "\n")), "", "The routes are printed here whenever they change.")

	for {
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(time.Second):
		}
		if seen, err := d.observeSteered(ctx); err == nil && ctx.Err() == nil && !seen.sameAs(shown) {
			d.print(seen)
			shown = seen
		}
	}
}

// observeSteered looks at the mirror if there is one, and otherwise at the Service itself.
func (d *demo) observeSteered(ctx context.Context) (observation, error) {
	if seen, err := d.observe(ctx, mirror); err == nil {
		return seen, nil
	}
	return d.observe(ctx, service)
}
