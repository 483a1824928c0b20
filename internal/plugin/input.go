package plugin

import (
	"cmp"

	"github.com/spf13/cobra"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/plugin/source"
)

// addFileFlags and addVersionFlag fill the session's files: only one command runs.
func (s *session) addFileFlags(cmd *cobra.Command, usage string) {
	cmd.Flags().StringSliceVarP(&s.files.Paths, "filename", "f", nil, usage+": a file, a folder, or - for standard input")
	cmd.Flags().BoolVarP(&s.files.Recursive, "recursive", "R", false, "Also read the folders inside a folder given with -f")
	complete(cmd, "filename", cobra.FixedCompletions([]string{"yaml", "yml", "json"}, cobra.ShellCompDirectiveFilterFileExt))
}

func (s *session) addVersionFlag(cmd *cobra.Command) {
	cmd.Flags().StringVar(&s.files.Version, "kubernetes-version", "", "Assume this version's features (default: the cluster's, or "+source.OfflineVersion+" with no cluster)")
}

// source is where the flags say to read.
func (s *session) source() *source.Source {
	s.files.Stdin, s.files.Progress, s.files.Warn = s.In, s.progress, s.warn
	return &source.Source{
		Files: s.files, Namespace: *s.kube.Namespace, OperatorNamespace: cmp.Or(s.operatorNamespace, v1alpha1.DefaultNamespace),
		Connect: s.connect, DefaultNamespace: s.namespace,
	}
}
