package source

import (
	"context"
	"fmt"
	"io"
	"slices"

	"toporoute.io/toporoute/internal/plugin/bundle"
	"toporoute.io/toporoute/internal/plugin/manifest"
	"toporoute.io/toporoute/internal/plugin/progress"
	"toporoute.io/toporoute/internal/plugin/view"
	"toporoute.io/toporoute/internal/plugin/words"
)

// Files is the files that a user named.
type Files struct {
	Paths     []string
	Recursive bool
	// Version is the Kubernetes to assume, if any.
	Version  string
	Stdin    io.Reader
	Progress *progress.Indicator
	Warn     func(string)
}

// Names is what messages call them.
func (f *Files) Names() string {
	names := make([]string, len(f.Paths))
	for i, path := range f.Paths {
		names[i] = manifest.NameOf(path)
	}
	return words.Some(names, 3)
}

// Read returns their text, for a command that works on that.
func (f *Files) Read() ([]manifest.File, error) { return f.readWith(manifest.Read) }

// ReadManifests is Read, but passes over the files of a folder that hold no object.
func (f *Files) ReadManifests() ([]manifest.File, error) {
	files, err := f.Read()
	files, strays := manifest.WithoutStrays(files)
	if len(strays) > 0 {
		f.Warn(passedOver(strays))
	}
	return files, err
}

// readCluster knows dumps, and names the files that it passes over.
func (f *Files) readCluster() (files []manifest.File, strays []string, err error) {
	files, err = f.readWith(bundle.Read)
	if files, strays = manifest.WithoutStrays(files); len(files) == 0 && len(strays) > 0 { // No files would mean the cluster.
		err = fmt.Errorf("%s: found no Kubernetes object in %s", f.Names(), words.Some(strays, 3))
	}
	return files, strays, err
}

func (f *Files) readWith(read func(paths []string, recursive bool, stdin io.Reader) ([]manifest.File, error)) ([]manifest.File, error) {
	if len(f.Paths) > 0 && !slices.Contains(f.Paths, manifest.Stdin) { // Progress would write over what a user types.
		f.Progress.Step("Reading " + f.Names())
	}
	files, err := read(f.Paths, f.Recursive, f.Stdin)
	for _, file := range files {
		if file.IsEmpty() {
			f.Warn(file.Name + " is empty: did the command that wrote it fail?")
		}
	}
	return files, err
}

func (f *Files) decode(ctx context.Context, namespace string, files []manifest.File) (view.Input, error) {
	return bundle.Load(ctx, manifest.Loader{Namespace: namespace, Progress: f.Progress}, files)
}

func passedOver(strays []string) string {
	return fmt.Sprintf("passed over %s with no Kubernetes object: %s", words.Count(len(strays), "file"), words.Some(strays, 3))
}

func noteStrays(in *view.Input, strays []string) {
	if len(strays) > 0 {
		in.Remarks.Addf(view.ReasonFilesPassedOver, "%s", passedOver(strays))
	}
}
