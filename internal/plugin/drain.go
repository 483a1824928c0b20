package plugin

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/plugin/drain"
	"toporoute.io/toporoute/internal/plugin/install"
	"toporoute.io/toporoute/internal/plugin/live"
	"toporoute.io/toporoute/internal/plugin/render"
	"toporoute.io/toporoute/internal/plugin/source"
	"toporoute.io/toporoute/internal/plugin/words"
	"toporoute.io/toporoute/internal/topology"
)

type drainOptions struct {
	target   drain.Target
	duration time.Duration
	dryRun   bool
	output   format
}

func parseTarget(target *drain.Target) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) (err error) {
		if len(args) != 1 {
			return usageError(cmd, errors.New("name one node label, as KEY=VALUE"))
		}
		if *target, err = drain.ParseTarget(args[0]); err != nil {
			return usageError(cmd, err)
		}
		return nil
	}
}

func (s *session) drainCommand() *cobra.Command {
	o := &drainOptions{}
	cmd := &cobra.Command{
		Use:   "drain KEY=VALUE",
		Short: "Take new connections off the pods on the nodes with a label",
		Long: `Take new connections off the pods on the nodes with a label.

It makes a TrafficDrain, or sets the end of the one that there is, and shows the load that
the remaining pods take. No pod is evicted. It cannot move open connections, Native or
ungoverned Services, or proxies that ignore hints, and never takes a Service's last pods.`,
		Example: `  # What would the other zones' pods have to take?
  kubectl toporoute drain topology.kubernetes.io/zone=c --dry-run

  # Drain it for two hours
  kubectl toporoute drain topology.kubernetes.io/zone=c --for 2h`,
		Args:              parseTarget(&o.target),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if cmd.Flags().Changed("for") && o.duration < time.Second {
				return fmt.Errorf("--for %s: write a second or more, or leave it out to drain until undrain", o.duration)
			}
			return s.drain(cmd.Context(), o)
		},
	}
	cmd.Flags().DurationVar(&o.duration, "for", 0, "End by itself after this long, such as 90m (default: until undrain)")
	cmd.Flags().BoolVar(&o.dryRun, "dry-run", false, "Only show what would happen")
	o.output.addFlag(cmd)
	return cmd
}

func (s *session) drain(ctx context.Context, o *drainOptions) error {
	in, err := s.source().Load(ctx, source.Request{Everywhere: true})
	if err == nil {
		err = errors.Join(in.Gaps.Drains, in.ClusterPoliciesUnread)
	}
	if err != nil {
		return err
	}

	in.Now = time.Now()
	var until *metav1.Time
	if o.duration > 0 {
		until = &metav1.Time{Time: in.Now.Add(o.duration).Round(time.Second).UTC()}
	}
	object := o.target.Object(in.Drains, until)
	s.progress.Step("Planning")
	report, err := drain.Preview(in.Input, o.target, object)
	if err != nil {
		return err
	}
	if !o.dryRun {
		if err := in.Client.PutDrain(ctx, object); err != nil {
			return err
		}
		switch sign := install.Find(ctx, in.Client, s.operatorNamespace).Look(ctx, metav1.NamespaceDefault); sign.State {
		case install.Stopped:
			s.warn("no operator seems to be running, and only that moves traffic: run kubectl toporoute doctor")
		case install.Unknown:
			s.warn(fmt.Sprintf("only a running operator moves traffic, and none can be seen from here (%v): check that the drain becomes Effective", sign.Err))
		default:
		}
	}
	return emit(s, o.output, report, func(page *render.Page, r *drain.Report) { render.Drain(page, r, o.dryRun) })
}

func (s *session) undrainCommand() *cobra.Command {
	var target drain.Target
	return &cobra.Command{
		Use:   "undrain KEY=VALUE",
		Short: "End the drain of the nodes with a label",
		Long: `End the drain of the nodes with a label.

It deletes each TrafficDrain that selects just that label and value, and names any other
that still takes some of those nodes.`,
		Example:           `  kubectl toporoute undrain topology.kubernetes.io/zone=c`,
		Args:              parseTarget(&target),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              func(cmd *cobra.Command, _ []string) error { return s.undrain(cmd.Context(), target) },
	}
}

func (s *session) undrain(ctx context.Context, target drain.Target) error {
	client, err := s.connect()
	if err != nil {
		return err
	}
	nodes, err := client.Nodes(ctx)
	if err != nil {
		return err
	}
	stored, err := client.Drains(ctx)
	if err != nil {
		return err
	}
	s.progress.Stop()
	for _, object := range stored {
		if !target.Is(object) {
			continue
		}
		if err := live.DeleteIf(ctx, client, object, target.Is); err != nil {
			return err
		}
		fmt.Fprintf(s.Out, "Deleted %s %s.\n", v1alpha1.DrainKind, words.Clean(object.Name))
	}
	if !slices.ContainsFunc(stored, target.Is) {
		fmt.Fprintf(s.Out, "No %s selects just %s.\n", v1alpha1.DrainKind, target)
	}
	if others := drain.StillDrained(topology.NewIndex(nodes).WithDrains(slices.DeleteFunc(stored, target.Is), time.Now()), target); len(others) > 0 {
		s.warn("some of those nodes are still drained, by " + words.Some(others, 5) + ": see kubectl get trafficdrains")
	}
	return nil
}
