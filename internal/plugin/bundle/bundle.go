// Package bundle makes a cluster of files. It knows the layouts of dumps, tells what they lack, and rebuilds missing EndpointSlices.
package bundle

import (
	"context"
	"io"

	"toporoute.io/toporoute/internal/plugin/manifest"
	"toporoute.io/toporoute/internal/plugin/view"
)

// Read is manifest.Read, but in the folder of a known dump it follows the dump's layout.
func Read(paths []string, recursive bool, stdin io.Reader) ([]manifest.File, error) {
	return manifest.ReadDumps(paths, recursive, stdin, layouts{})
}

// Load returns the objects of files, in order of name. A dump's file that cannot be read is a gap, and any other is an error.
func Load(ctx context.Context, loader manifest.Loader, files []manifest.File) (view.Input, error) {
	var all []manifest.Entry
	inv := newInventory()
	for _, file := range files {
		if file.Part != nil && file.Part.Errors {
			inv.addErrors(file)
			continue
		}
		found, err := loader.Decode(ctx, file)
		if file.Part != nil {
			found, err = inv.add(file, found, err), ctx.Err()
		}
		if err != nil {
			return view.Input{}, err
		}
		all = append(all, found...)
	}
	return merge(all, inv)
}
