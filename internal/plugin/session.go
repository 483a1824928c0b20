package plugin

import (
	"errors"

	"k8s.io/cli-runtime/pkg/genericclioptions"
	"k8s.io/cli-runtime/pkg/genericiooptions"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"toporoute.io/toporoute/internal/plugin/live"
	"toporoute.io/toporoute/internal/plugin/progress"
	"toporoute.io/toporoute/internal/plugin/source"
	"toporoute.io/toporoute/internal/version"
)

// session is what the commands share.
type session struct {
	genericiooptions.IOStreams
	kube *genericclioptions.ConfigFlags
	// operatorNamespace is empty unless the user set it.
	operatorNamespace string
	files             source.Files
	progress          *progress.Indicator
	// warnings are printed last, where the output cannot scroll them away.
	warnings []string
}

func (s *session) warn(message string) { s.warnings = append(s.warnings, message) }

var errNoKubeconfig = errors.New("no cluster is configured: set --kubeconfig or $KUBECONFIG")

// connect sends no request yet.
func (s *session) connect() (*live.Client, error) {
	config, err := s.kube.ToRESTConfig()
	// With nothing configured, client-go would try an address that no current cluster serves.
	if clientcmd.IsEmptyConfig(err) || err == nil && s.fellBack(config) {
		return nil, errNoKubeconfig
	}
	if err != nil {
		return nil, err
	}
	config.UserAgent = "kubectl-toporoute/" + version.Version
	config.WarningHandler = rest.NoWarnings{}
	client, err := live.New(config)
	if err != nil {
		return nil, err
	}
	client.Progress = s.progress
	return client, nil
}

// fellBack reports whether config is client-go's default, which the user never chose.
func (s *session) fellBack(config *rest.Config) bool {
	if config.Host != clientcmd.ClusterDefaults.Server || *s.kube.APIServer != "" {
		return false
	}
	raw, err := s.kube.ToRawKubeConfigLoader().RawConfig()
	for _, cluster := range raw.Clusters {
		if cluster.Server == config.Host {
			return false
		}
	}
	return err == nil
}

// namespace is -n, or else the kubeconfig's.
func (s *session) namespace() (string, error) {
	namespace, _, err := s.kube.ToRawKubeConfigLoader().Namespace()
	if clientcmd.IsEmptyConfig(err) {
		return "", errNoKubeconfig
	}
	return namespace, err
}
