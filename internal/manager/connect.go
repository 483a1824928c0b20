package manager

import (
	"errors"
	"fmt"
	"os"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"toporoute.io/toporoute/internal/version"
)

// connect finds the API server. inCluster says that the manager is a pod of that cluster, behind the webhook Service.
func connect(kubeconfig string) (config *rest.Config, inCluster bool, err error) {
	if kubeconfig == "" && os.Getenv(clientcmd.RecommendedConfigPathEnvVar) == "" {
		config, err = rest.InClusterConfig()
		if err != nil && !errors.Is(err, rest.ErrNotInCluster) {
			return nil, false, fmt.Errorf("this pod's ServiceAccount is unusable, and --kubeconfig is not set: %w", err)
		}
		inCluster = err == nil
	}
	if !inCluster {
		if config, err = loadKubeconfig(kubeconfig); err != nil {
			return nil, false, err
		}
	}
	config.QPS = -1                  // The API server's priority and fairness paces us; a limit here would only leave mirrors stale.
	config.DisableCompression = true // As for Kubernetes' own controllers: it would cost the API server and us more time than it saves.
	config.UserAgent = "toporoute/" + version.Version
	return config, inCluster, nil
}

// loadKubeconfig never falls back to the pod's own cluster, which with a remote control plane is the wrong one.
func loadKubeconfig(path string) (*rest.Config, error) {
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	rules.ExplicitPath = path
	loaded, err := rules.Load()
	if err != nil {
		return nil, fmt.Errorf("--kubeconfig: %w", err)
	}
	config, err := clientcmd.NewNonInteractiveClientConfig(*loaded, "", &clientcmd.ConfigOverrides{}, rules).ClientConfig()
	if clientcmd.IsEmptyConfig(err) {
		return nil, errors.New("no cluster to connect to: set --kubeconfig to a file with a current context, or run in a pod")
	}
	if err != nil {
		return nil, fmt.Errorf("--kubeconfig: %w", err)
	}
	return config, nil
}
