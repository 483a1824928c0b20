package plugin

import (
	"cmp"
	"errors"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/cli-runtime/pkg/genericclioptions"
	"k8s.io/cli-runtime/pkg/genericiooptions"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/plugin/live"
	"toporoute.io/toporoute/internal/plugin/progress"
	"toporoute.io/toporoute/internal/version"
)

// session is what the commands share.
type session struct {
	genericiooptions.IOStreams
	kube *genericclioptions.ConfigFlags
	// operatorNamespace is empty unless the user set it.
	operatorNamespace string
	progress          *progress.Indicator
	// warnings are printed last, where the output cannot scroll them away.
	warnings []string
}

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

// fileNamespace is for objects in files that name none. It ignores the kubeconfig, so that a result depends on the files alone.
func (s *session) fileNamespace() string { return cmp.Or(*s.kube.Namespace, metav1.NamespaceDefault) }

func (s *session) operator() string { return cmp.Or(s.operatorNamespace, v1alpha1.DefaultNamespace) }
