package upgrade_test

import (
	"context"
	"go/constant"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	. "github.com/onsi/gomega"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"

	"toporoute.io/toporoute/test/cluster"
	"toporoute.io/toporoute/test/suite"
)

// namePins lists the texts that the API package declares: annotations, labels, conditions, reasons and the values of fields.
// Their Go names are no promise.
func namePins(ctx context.Context) (lines []string) {
	packages := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		export, err := cluster.Output(exec.CommandContext(ctx, "go", "-C", source(), "list", "-buildvcs=false", "-export", "-f", "{{.Export}}", path))
		return os.Open(strings.TrimSpace(suite.Must(export, err)))
	})
	scope := suite.Must(packages.Import("toporoute.io/toporoute/api/v1alpha1")).Scope()
	for _, name := range scope.Names() {
		if c, is := scope.Lookup(name).(*types.Const); is && c.Val().Kind() == constant.String {
			lines = append(lines, constant.StringVal(c.Val()))
		}
	}
	return lines
}

func crdPins() []string {
	var lines []string
	for _, file := range suite.Must(filepath.Glob(filepath.Join(source(), "config", "crd", "bases", "*.yaml"))) {
		var crd apiextensionsv1.CustomResourceDefinition
		Expect(yaml.Unmarshal(suite.Must(os.ReadFile(file)), &crd)).To(Succeed())
		kind := crd.Spec.Names.Kind
		for _, name := range append(crd.Spec.Names.ShortNames, crd.Name, crd.Spec.Names.Singular) {
			lines = append(lines, line(kind, crd.Spec.Scope, "name", name))
		}
		for _, version := range crd.Spec.Versions {
			path := kind + "/" + version.Name
			lines = append(lines, line(path, "served", version.Served))
			for _, column := range version.AdditionalPrinterColumns {
				lines = append(lines, line(path, "column", column.Name, column.JSONPath))
			}
			lines = append(lines, schemaPins(path, version.Schema.OpenAPIV3Schema)...)
		}
	}
	return lines
}

func schemaPins(path string, schema *apiextensionsv1.JSONSchemaProps) []string {
	lines := []string{line(path, schema.Type, schema.Format)}
	if schema.Default != nil {
		lines = append(lines, line(path, "default", string(schema.Default.Raw)))
	}
	for _, value := range schema.Enum {
		lines = append(lines, line(path, "value", string(value.Raw)))
	}
	for name, property := range schema.Properties {
		if !slices.Contains(schema.Required, name) {
			lines = append(lines, line(path+"."+name, "optional"))
		}
		lines = append(lines, schemaPins(path+"."+name, &property)...)
	}
	if schema.Items != nil {
		lines = append(lines, schemaPins(path+"[]", schema.Items.Schema)...)
	}
	if schema.AdditionalProperties != nil {
		lines = append(lines, schemaPins(path+".*", schema.AdditionalProperties.Schema)...)
	}
	return lines
}
