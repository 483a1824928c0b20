package plugin

import (
	"context"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"toporoute.io/toporoute/test/suite"
)

func (s *shop) migrateSpecs() {
	It("a migrated manifest applies, with its list in force under its own name", func(ctx context.Context) {
		Expect(s.Kubectl(ctx, "apply", "-n", "shop", "-f", "testdata/old.yaml")).Error().To(MatchError(ContainSubstring("topologyKeys")))
		suite.Must(s.KubectlWithInput(ctx, offline().ok(ctx, "migrate", "-f", "old.yaml"), "apply", "-n", "shop", "-f", "-"))
		Expect(s.admin().ok(ctx, "explain", "sessions", "-n", "shop")).
			To(say("Keys kubernetes.io/hostname → topology.kubernetes.io/zone → * Call sessions (InPlace mode)"))
	})

	It("kubectl finds every object of YAML and JSON files that were migrated together", func(ctx context.Context) {
		values := file("two.json", `{"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "a"}}
{"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "b"}}`)
		for _, files := range []string{"old.yaml," + values, values + ",old.yaml"} {
			names := suite.Must(s.KubectlWithInput(ctx, offline().ok(ctx, "migrate", "-f", files), "apply", "-n", "shop", "-f", "-", "--dry-run=server", "-o", "name"))
			Expect(strings.Fields(names)).To(ConsistOf("service/sessions", "secret/a", "secret/b"))
		}
	})
}
