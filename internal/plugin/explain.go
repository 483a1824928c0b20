package plugin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/types"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/plugin/explain"
	"toporoute.io/toporoute/internal/plugin/live"
	"toporoute.io/toporoute/internal/plugin/manifest"
	"toporoute.io/toporoute/internal/plugin/render"
	"toporoute.io/toporoute/internal/plugin/view"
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
Services, EndpointSlices and policies. Where a policy's demand rests on Pods, Namespaces
or a TrafficProfile it reads those too, or says that it does not know the demand.`,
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
			objects, err := s.readForExplain(cmd.Context(), &in, &question)
			if err != nil {
				return err
			}
			report, err := explain.Explain(view.New(objects), question)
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
	in.addFlags(cmd, "A dump to read instead of the cluster, or TrafficProfiles to try on it")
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

// readForExplain reads the files alone, unless they hold only profiles. It also fills in the Service's namespace.
func (s *session) readForExplain(ctx context.Context, in *input, q *explain.Question) (routing.Objects, error) {
	files, err := in.read(s)
	if err != nil {
		return routing.Objects{}, err
	}
	objects, err := in.load(ctx, s, files)
	if err != nil {
		return objects, err
	}
	q.Proposed = len(objects.Profiles) > 0 && len(objects.Policies)+len(objects.ClusterPolicies) == 0 && !holdsCluster(objects)
	if len(files) == 0 || q.Proposed {
		return s.readService(ctx, in, files, &q.Service)
	}
	q.Service.Namespace = *s.kube.Namespace
	err = cmp.Or(in.requireCluster(objects), in.requireNamespaces(objects), requireRead(objects, q.Service.Namespace))
	if err == nil && q.Service.Namespace == "" {
		q.Service.Namespace, err = in.namespaceOf(objects, q.Service.Name)
	}
	return objects, err
}

// readService reads what one Service's routes depend on, and lays the profiles of files over it.
func (s *session) readService(ctx context.Context, in *input, files []manifest.File, service *types.NamespacedName) (routing.Objects, error) {
	client, err := s.connect()
	if err != nil {
		return routing.Objects{}, err
	}
	if service.Namespace, err = s.namespace(); err != nil {
		return routing.Objects{}, err
	}
	given, err := loadToApply(ctx, client, service.Namespace, files)
	if err != nil {
		return routing.Objects{}, err
	}
	objects, err := client.Read(ctx, live.Scope{
		Namespaces: []string{service.Namespace},
		SlicesOf:   func(known routing.Objects) []string { return explain.Needs(routing.NewSnapshot(known), *service) },
	})
	if err != nil {
		return objects, err
	}
	client.ReadIngresses(ctx, &objects, service.Namespace)
	cluster := routing.NewSnapshot(objects)
	source := explain.Source(cluster, *service)
	if len(files) > 0 && routing.Decide(cluster, cluster.Service(source)).Demand().By != v1alpha1.DemandByMeasured {
		s.warnings = append(s.warnings, fmt.Sprintf("no profile has an effect on %s, whose demand is not by: Measured", source))
	} else if profile, _ := routing.NewSnapshot(given).Profile(source); len(files) > 0 && profile == nil {
		return objects, fmt.Errorf("%s: found no %s for %s", in.names(), v1alpha1.ProfileKind, source)
	}
	if err := in.applyFlags(s, &objects); err != nil {
		return objects, err
	}
	err = client.ReadDemand(ctx, &objects, []types.NamespacedName{source})
	objects.Profiles = manifest.Overlay(objects.Profiles, given.Profiles)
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
		if unread := objects.UnreadNamespaces; len(unread) > 0 {
			return "", fmt.Errorf("%s: found no Service %q, but those of %s could not be read", in.names(), service, words.Some(unread, 5))
		}
		return "", fmt.Errorf("%s: found no Service %q", in.names(), service)
	case 1:
		return namespaces[0], nil
	}
	return "", fmt.Errorf("%s: several namespaces have a Service %q (%s): choose one with -n", in.names(), service, words.Some(namespaces, 5))
}
