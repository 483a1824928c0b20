package plugin

import (
	"fmt"

	"github.com/spf13/cobra"

	"toporoute.io/toporoute/internal/plugin/doctor"
	"toporoute.io/toporoute/internal/plugin/render"
	"toporoute.io/toporoute/internal/plugin/summary"
	"toporoute.io/toporoute/internal/plugin/words"
)

func (s *session) doctorCommand() *cobra.Command {
	var (
		output     format
		everywhere bool
	)
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Check that routing can work here, and say what to do if not",
		Long: `Check that routing can work in this cluster, and say what to do if not.

It checks the CRDs, the manager and its replicas, the webhooks and their certificates, node
hints, the proxies, meshes, ingresses and EKS network policies, node labels, whether mirrors
and hints are current, what InPlace Services cost, and whether demand is known as asked. It
stores nothing: its only writes are dry runs. It exits with status 1 if routing is broken.`,
		Example: `  # The whole cluster
  kubectl toporoute doctor

  # Only one namespace's Services, for a script
  kubectl toporoute doctor -n shop -o json`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			options := doctor.Options{OperatorNamespace: s.operatorNamespace}
			if !everywhere {
				options.Namespace = *s.kube.Namespace
			}
			report, err := doctor.Run(cmd.Context(), s.source(), options)
			if err == nil {
				err = emit(s, output, report, render.Doctor)
			}
			if err == nil && summary.Count(report.Findings, doctor.Broken) > 0 {
				err = fmt.Errorf("routing is broken: see the %s above", words.Count(summary.Count(report.Findings, doctor.Broken), "finding"))
			}
			return err
		},
	}
	cmd.Flags().BoolVarP(&everywhere, "all-namespaces", "A", false, "Check the Services of every namespace, as happens without -n")
	output.addFlag(cmd)
	return cmd
}
