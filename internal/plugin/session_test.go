package plugin

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"k8s.io/cli-runtime/pkg/genericclioptions"
)

// connect sends no request, so this calls nothing even if it fails.
func TestAnEmptyKubeconfigIsAnErrorAndNotADefaultAddress(t *testing.T) {
	t.Setenv("KUBERNETES_SERVICE_HOST", "")
	s := &session{kube: genericclioptions.NewConfigFlags(false)}
	*s.kube.KubeConfig = filepath.Join(t.TempDir(), "config")
	if err := os.WriteFile(*s.kube.KubeConfig, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := s.connect(); !errors.Is(err, errNoKubeconfig) {
		t.Errorf("got %v", err)
	}
}
