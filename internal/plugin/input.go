package plugin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/version"

	"toporoute.io/toporoute/internal/demand"
	"toporoute.io/toporoute/internal/plugin/live"
	"toporoute.io/toporoute/internal/plugin/manifest"
	"toporoute.io/toporoute/internal/plugin/view"
	"toporoute.io/toporoute/internal/plugin/words"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/routing"
)

// offlineVersion is the Kubernetes that files are taken to come from.
const offlineVersion = "1.34"

// input is the flags that name files.
type input struct {
	paths     []string
	recursive bool
	version   string
	// strays is the files of folders that read passed over.
	strays []string
	// ranges is the ServiceCIDRs of the files that load read.
	ranges view.Ranges
}

func (in *input) addFlags(cmd *cobra.Command, usage string) {
	cmd.Flags().StringSliceVarP(&in.paths, "filename", "f", nil, usage+": a file, a folder, or - for standard input")
	cmd.Flags().BoolVarP(&in.recursive, "recursive", "R", false, "Also read the folders inside a folder given with -f")
	complete(cmd, "filename", cobra.FixedCompletions([]string{"yaml", "yml", "json"}, cobra.ShellCompDirectiveFilterFileExt))
}

func (in *input) addVersionFlag(cmd *cobra.Command) {
	cmd.Flags().StringVar(&in.version, "kubernetes-version", "", "Assume this version's features (default: the cluster's, or "+offlineVersion+" with no cluster)")
}

// read returns the files that may stand for a cluster. It knows dumps, and load tells of the files that it passes over.
func (in *input) read(s *session) ([]manifest.File, error) {
	files, err := in.readWith(s, manifest.ReadCluster)
	if files, in.strays = manifest.WithoutStrays(files); len(files) == 0 && len(in.strays) > 0 { // No files would mean the cluster.
		return nil, fmt.Errorf("%s: found no Kubernetes object in %s", in.names(), words.Some(in.strays, 3))
	}
	return files, err
}

// readManifests returns the files that are to be checked, and warns of those that it passes over.
func (in *input) readManifests(s *session) ([]manifest.File, error) {
	files, err := in.readWith(s, manifest.Read)
	files, strays := manifest.WithoutStrays(files)
	if len(strays) > 0 {
		s.warnings = append(s.warnings, passedOver(strays))
	}
	return files, err
}

func passedOver(strays []string) string {
	return fmt.Sprintf("passed over %s with no Kubernetes object: %s", words.Count(len(strays), "file"), words.Some(strays, 3))
}

func (in *input) readWith(s *session, read func(paths []string, recursive bool, stdin io.Reader) ([]manifest.File, error)) ([]manifest.File, error) {
	if len(in.paths) > 0 && !slices.Contains(in.paths, manifest.Stdin) { // Progress would write over what a user types.
		s.progress.Step("Reading " + in.names())
	}
	files, err := read(in.paths, in.recursive, s.In)
	for _, file := range files {
		if file.IsEmpty() {
			s.warnings = append(s.warnings, file.Name+" is empty: did the command that wrote it fail?")
		}
	}
	return files, err
}

func (in *input) names() string {
	names := make([]string, len(in.paths))
	for i, path := range in.paths {
		names[i] = manifest.NameOf(path)
	}
	return words.Some(names, 3)
}

// load reads files as a cluster of their own.
func (in *input) load(ctx context.Context, s *session, files []manifest.File) (routing.Objects, error) {
	contents, err := manifest.Loader{Namespace: s.fileNamespace(), Progress: s.progress}.Load(ctx, files)
	objects := contents.Objects
	if in.ranges = contents.Ranges; err != nil {
		return objects, err
	}
	objects.Features = policy.FeaturesOf(version.MustParseMajorMinor(offlineVersion))
	return objects, in.applyFlags(s, &objects)
}

// loadToApply reads files that are to be laid over a cluster. As the API server does, it lets a fault through only if that is stored already.
func loadToApply(ctx context.Context, client *live.Client, namespace string, files []manifest.File) (routing.Objects, error) {
	contents, err := manifest.Loader{Namespace: namespace}.Load(ctx, files)
	given := contents.Objects
	for _, f := range view.Faults(given) {
		if f.Object.GetUnreadable().Spec == "" {
			continue
		}
		stored, err := client.Stored(ctx, f.Object)
		if err != nil || stored == nil || stored.GetUnreadable().Spec != f.Cause {
			return given, errors.Join(fmt.Errorf("%s: %s: correct it, since the API server would refuse it", f.Name(), f.Cause), err)
		}
	}
	return given, err
}

// applyFlags sets what flags say about the cluster, and tells of the files that were passed over.
func (in *input) applyFlags(s *session, objects *routing.Objects) error {
	if len(in.strays) > 0 {
		objects.Remarks.Addf(view.ReasonFilesPassedOver, "%s", passedOver(in.strays))
	}
	objects.OperatorNamespace = s.operator()
	if in.version == "" {
		return nil
	}
	assumed, err := version.ParseGeneric(in.version)
	if err != nil {
		return fmt.Errorf("--kubernetes-version %q: write a version such as %s", in.version, offlineVersion)
	}
	objects.Features, objects.FeaturesAssumed = policy.FeaturesOf(assumed), true
	return nil
}

// holdsCluster reports whether files are to stand for a cluster, and not be laid over one.
func holdsCluster(objects routing.Objects) bool {
	return len(objects.Nodes)+len(objects.Services)+len(objects.Slices) > 0 ||
		objects.Remarks.Has(view.ReasonDumpScope) || objects.Remarks.Has(view.ReasonDumpIncomplete)
}

// requireCluster refuses files that are to stand for a cluster, and lack a piece of one.
func (in *input) requireCluster(objects routing.Objects) error {
	var missing []string
	if len(objects.Nodes) == 0 {
		missing = append(missing, "no Nodes")
	}
	if len(objects.Services) == 0 {
		missing = append(missing, "no Services")
	}
	if missing == nil {
		return nil
	}
	for _, remark := range objects.Remarks {
		if remark.Reason == view.ReasonDumpIncomplete {
			missing[len(missing)-1] += " (" + remark.Message + ")"
		}
	}
	return fmt.Errorf("%s: found %s. To work with no cluster, give everything, as from "+
		"'kubectl get nodes,services,endpointslices,trp,ctrp,namespaces -A -o yaml'", in.names(), strings.Join(missing, " and "))
}

// requireNamespaces refuses files with a cluster policy that cannot be told to take or leave one of their Services.
func (in *input) requireNamespaces(objects routing.Objects) error {
	if !live.NeedLabels(objects.ClusterPolicies) {
		return nil
	}
	lacking := sets.New[string]()
	for _, service := range objects.Services {
		lacking.Insert(service.Namespace)
	}
	for _, namespace := range objects.Namespaces {
		lacking.Delete(namespace.Name)
	}
	if lacking.Delete(objects.OperatorNamespace).Len() == 0 {
		return nil
	}
	return fmt.Errorf("%s: a cluster policy selects namespaces by label, and those of %s are not known: %w", in.names(), words.Some(sets.List(lacking), 3),
		cmp.Or(objects.Unread[demand.Namespaces], errors.New("add the output of 'kubectl get namespaces -o yaml'")))
}
