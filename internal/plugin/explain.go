package plugin

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/types"

	"toporoute.io/toporoute/internal/plugin/explain"
	"toporoute.io/toporoute/internal/plugin/live"
	"toporoute.io/toporoute/internal/plugin/render"
	"toporoute.io/toporoute/internal/plugin/words"
	"toporoute.io/toporoute/internal/routing"
)

func (s *session) explainCommand() *cobra.Command {
	var (
		question explain.Question
		in       input
		output   format
		all      bool
	)
	cmd := &cobra.Command{
		Use:   "explain SERVICE",
		Short: "Show where a Service's traffic goes, and why",
		Long: `Show where a Service's traffic goes, and why.

It reads the hints that are stored as kube-proxy does, so it also explains a Service
that toporoute does not govern. It needs only to list nodes, and the namespace's
Services, EndpointSlices and policies.`,
		Example: `  # Every group of nodes, and the load on each endpoint
  kubectl toporoute explain cart -n shop

  # One node, key by key
  kubectl toporoute explain cart -n shop --node a1

  # From a dump, with no cluster
  kubectl toporoute explain cart -f dump.yaml`,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) != 1 {
				return usageError(cmd, errors.New("name one Service"))
			}
			return nil
		},
		ValidArgsFunction: s.completeServices,
		RunE: func(cmd *cobra.Command, args []string) error {
			question.Service.Name = serviceName(args[0])
			objects, err := s.readForExplain(cmd.Context(), &in, &question.Service)
			if err != nil {
				return err
			}
			report, err := explain.Explain(routing.NewSnapshot(objects), question)
			if err != nil {
				return err
			}
			return emit(s, output, report, func(page *render.Page, r *explain.Report) { render.Explanation(page, r, all) })
		},
	}
	cmd.Flags().StringVar(&question.Node, "node", "", "Walk the keys one by one, from this node")
	cmd.Flags().BoolVar(&question.OwnName, "own-name", false, "Explain calls to the Service itself, instead of to its mirror")
	cmd.Flags().BoolVar(&all, "all", false, "Show every group and endpoint, however long that is")
	complete(cmd, "node", s.completeNodes)
	in.addFlags(cmd, "A dump to read instead of the cluster")
	in.addVersionFlag(cmd)
	output.addFlag(cmd)
	return cmd
}

// serviceName also takes the service/NAME that kubectl prints.
func serviceName(arg string) string {
	if kind, name, found := strings.Cut(arg, "/"); found && slices.Contains([]string{"svc", "service", "services"}, kind) {
		return name
	}
	return arg
}

// readForExplain also fills in the Service's namespace.
func (s *session) readForExplain(ctx context.Context, in *input, service *types.NamespacedName) (routing.Objects, error) {
	if len(in.paths) > 0 {
		return s.readDump(ctx, in, service)
	}
	client, err := s.connect()
	if err != nil {
		return routing.Objects{}, err
	}
	if service.Namespace, err = s.namespace(); err != nil {
		return routing.Objects{}, err
	}
	objects, err := client.Read(ctx, live.Scope{
		Namespaces: []string{service.Namespace},
		SlicesOf:   func(known routing.Objects) []string { return explain.Needs(routing.NewSnapshot(known), *service) },
	})
	if err != nil {
		return objects, err
	}
	return objects, in.applyFlags(s, &objects)
}

func (s *session) readDump(ctx context.Context, in *input, service *types.NamespacedName) (routing.Objects, error) {
	files, err := in.read(s)
	if err != nil {
		return routing.Objects{}, err
	}
	objects, err := in.load(ctx, s, files)
	if err == nil {
		err = in.requireCluster(objects)
	}
	service.Namespace = *s.kube.Namespace
	if err == nil && service.Namespace == "" {
		service.Namespace, err = in.namespaceOf(objects, service.Name)
	}
	return objects, err
}

// namespaceOf finds the one namespace that has a Service.
func (in *input) namespaceOf(objects routing.Objects, service string) (string, error) {
	var namespaces []string
	for _, candidate := range objects.Services {
		if candidate.Name == service {
			namespaces = append(namespaces, candidate.Namespace)
		}
	}
	switch len(namespaces) {
	case 0:
		return "", fmt.Errorf("%s: found no Service %q", in.names(), service)
	case 1:
		return namespaces[0], nil
	}
	return "", fmt.Errorf("%s: several namespaces have a Service %q (%s): choose one with -n", in.names(), service, words.Some(namespaces, 5))
}
