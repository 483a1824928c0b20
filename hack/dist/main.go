// Command dist builds a release: the chart, install.yaml, the programs for each platform, the plugin's archives and
// krew manifest, an OCI image, and their checksums. It needs only Go. Run it from the top of the checkout, or through `make dist`.
//
// It is not ko, which puts one program in each image, on a base from a registry. Ours has no base, and also holds the plugin
// for the chart's pre-delete hook. With the image, the chart and install.yaml left here, GoReleaser would only be a second tool.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "dist:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	r, err := parse(args)
	if errors.Is(err, flag.ErrHelp) {
		return nil
	}
	if err != nil {
		return err
	}
	if err := os.MkdirAll(r.out, 0o755); err != nil {
		return err
	}
	for _, step := range []func(context.Context) error{
		r.writeManifests, r.writeChart, r.buildPrograms, r.writePluginArchives, r.writeImage, r.writeChecksums,
	} {
		if err := step(ctx); err != nil {
			return err
		}
	}
	return nil
}
