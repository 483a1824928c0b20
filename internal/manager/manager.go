// Package manager is the operator's process: its flags, its wiring, and how it starts and stops.
package manager

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"os"

	"github.com/go-logr/logr"
	"k8s.io/klog/v2"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/log/zap"

	"toporoute.io/toporoute/internal/certs"
	"toporoute.io/toporoute/internal/leader"
	"toporoute.io/toporoute/internal/version"
)

// Run runs the manager with the given command line until ctx ends. Help and the version go to out.
func Run(ctx context.Context, args []string, out io.Writer) error {
	o, err := parse(args, out)
	if errors.Is(err, flag.ErrHelp) {
		return nil
	}
	if err != nil {
		return err
	}
	if o.version {
		_, err := fmt.Fprintln(out, "toporoute", version.Version)
		return err
	}
	logTo(zap.New(zap.UseFlagOptions(&o.log)))
	if os.Getenv("GOGC") == "" {
		paceCollector(0)
	}
	if err := pingSooner(); err != nil {
		return err
	}

	r, err := assemble(o)
	if err != nil {
		return err
	}
	return r.run(ctx)
}

// pingSooner has a dead HTTP/2 connection dropped after 7 s, where client-go takes 45 s. Until then every new watch and
// every renewal of the lease goes down the same connection. client-go takes these settings only from the environment.
func pingSooner() error {
	for name, seconds := range map[string]string{"HTTP2_READ_IDLE_TIMEOUT_SECONDS": "2", "HTTP2_PING_TIMEOUT_SECONDS": "5"} {
		if err := os.Setenv(name, cmp.Or(os.Getenv(name), seconds)); err != nil {
			return err
		}
	}
	return nil
}

// logTo gives every library's lines one format. The HTTP servers use the standard log package, which follows slog.
// They write only of failures.
func logTo(logger logr.Logger) {
	ctrl.SetLogger(logger)
	klog.SetLogger(logger)
	slog.SetLogLoggerLevel(slog.LevelError)
	slog.SetDefault(slog.New(logr.ToSlogHandler(logger)))
}

// assemble checks the flags and files that it can before it calls the API server.
func assemble(o *options) (*replica, error) {
	config, inCluster, err := connect(o.kubeconfig)
	if err != nil {
		return nil, err
	}
	if err := o.validateAgainstCluster(inCluster); err != nil {
		return nil, err
	}
	measuring, err := o.measuring(config)
	if err != nil {
		return nil, err
	}
	var source certs.Source
	if o.servesWebhooks(inCluster) {
		if source, err = o.certificateSource(config); err != nil {
			return nil, err
		}
	}
	ctrl.Log.Info("Starting toporoute", "version", version.Version, "server", config.Host, "namespace", o.namespace)
	r, err := newReplica(config, o, source)
	if err != nil {
		return nil, err
	}
	server, err := r.serveWebhooks(o, source)
	if err != nil {
		return nil, err
	}
	writer, err := leader.NewWriter(r.manager, r.lease)
	if err != nil {
		return nil, err
	}
	return r, r.addOperator(o, writer, server, measuring)
}
