package upgrade_test

import (
	"context"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	. "github.com/onsi/gomega"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"

	"toporoute.io/toporoute/test/cluster"
	"toporoute.io/toporoute/test/suite"
)

const module = "toporoute.io/toporoute/"

var (
	privatePackage = regexp.MustCompile(`/(internal|test)(/|$)`)
	// An internal type may move or be renamed, since no other module can name it.
	internalType = regexp.MustCompile(regexp.QuoteMeta(module) + `([\w/]+/)?internal/[\w/]+\.\w+`)
)

// goAPIPins lists what other modules can import, from the compiler's export data.
func goAPIPins(ctx context.Context) []string {
	goList := func(args ...string) string {
		return suite.Must(cluster.Output(exec.CommandContext(ctx, "go", slices.Concat([]string{"-C", source(), "list", "-buildvcs=false"}, args)...)))
	}
	packages := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(strings.TrimSpace(goList("-export", "-f", "{{.Export}}", path)))
	})
	var lines []string
	for path := range strings.FieldsSeq(goList("-find", "-f", `{{if ne .Name "main"}}{{.ImportPath}}{{end}}`, "./...")) {
		if privatePackage.MatchString(path) {
			continue
		}
		scope := suite.Must(packages.Import(path)).Scope()
		for _, name := range scope.Names() {
			if token.IsExported(name) {
				lines = append(lines, objectPins(strings.TrimPrefix(path, module)+"."+name, scope.Lookup(name))...)
			}
		}
	}
	return lines
}

func objectPins(name string, object types.Object) []string {
	switch object := object.(type) {
	case *types.Const:
		return []string{line(name, "const", typeName(object.Type()), "=", object.Val().ExactString())}
	case *types.Var:
		return []string{line(name, "var", typeName(object.Type()))}
	case *types.TypeName:
		return typePins(name, object.Type())
	default:
		return []string{line(name, typeName(object.Type()))}
	}
}

func typePins(name string, t types.Type) []string {
	var lines []string
	switch underlying := t.Underlying().(type) {
	case *types.Struct:
		lines = append(lines, line(name, "type struct"))
		for i := range underlying.NumFields() {
			if field := underlying.Field(i); field.Exported() {
				lines = append(lines, line(name+"."+field.Name(), "field", typeName(field.Type()), underlying.Tag(i)))
			}
		}
	case *types.Interface:
		lines = append(lines, line(name, "type interface"))
	default:
		lines = append(lines, line(name, "type", typeName(underlying)))
	}
	for receiver, of := range map[string]types.Type{"value": t, "pointer": types.NewPointer(t)} {
		for selection := range types.NewMethodSet(of).Methods() {
			// A method that is promoted from another package is that package's to keep.
			if method := selection.Obj(); method.Exported() && method.Pkg() != nil && strings.HasPrefix(module+name, method.Pkg().Path()+".") {
				lines = append(lines, line(name+"."+method.Name(), receiver, "method", typeName(method.Type())))
			}
		}
	}
	return lines
}

// typeName leaves out the names of a function's parameters and results, which no caller depends on.
func typeName(t types.Type) string {
	if f, ok := t.(*types.Signature); ok {
		unnamed := func(tuple *types.Tuple) *types.Tuple {
			var all []*types.Var
			for v := range tuple.Variables() {
				all = append(all, types.NewParam(token.NoPos, nil, "", v.Type()))
			}
			return types.NewTuple(all...)
		}
		t = types.NewSignatureType(nil, nil, nil, unnamed(f.Params()), unnamed(f.Results()), f.Variadic())
	}
	return strings.ReplaceAll(internalType.ReplaceAllString(types.TypeString(t, nil), "<internal>"), module, "")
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
