package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"

	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/kyaml/filesys"
)

func (r *release) writeManifests(context.Context) error {
	options := krusty.MakeDefaultOptions()
	options.Reorder = krusty.ReorderOptionLegacy // The namespace first, the webhooks last.
	resources, err := krusty.MakeKustomizer(options).Run(filesys.MakeFsOnDisk(), "config/default")
	if err != nil {
		return err
	}
	manifests, err := resources.AsYaml()
	if err != nil {
		return err
	}
	before, after, found := bytes.Cut(manifests, []byte("image: toporoute:dev\n"))
	if !found {
		return errors.New("config/default does not name the image toporoute:dev, so there is nothing to replace")
	}
	return os.WriteFile(r.add("install.yaml"), fmt.Appendf(nil, "%simage: %s\n%s", before, r.image, after), 0o644)
}
