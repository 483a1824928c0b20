// Command chart writes charts/toporoute/templates/generated from config/, so that the two installs cannot differ.
// Run it from the top of the checkout, or through `make manifests`.
package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/resid"

	"toporoute.io/toporoute/hack/internal/overlay"
)

const (
	out    = "charts/toporoute/templates/generated"
	header = "{{- /* Generated from config/ by make manifests. Do not edit. */}}\n"
)

// switches names the value that stands for each overlay.
var switches = []struct{ overlay, value string }{
	{"config/overlays/cert-manager", ".Values.certManager.enabled"},
	{"config/overlays/monitoring", ".Values.monitoring.enabled"},
}

// optional gives the condition of each object of config/default that a value leaves out, by kind and name or by kind alone.
var optional = map[string]string{
	"ClusterRole/toporoute-clients":         ".Values.rbac.readPods",
	"ClusterRoleBinding/toporoute-clients":  ".Values.rbac.readPods",
	"PodDisruptionBudget/toporoute-manager": ".Values.podDisruptionBudget.enabled",
	"PriorityClass/toporoute":               `eq .Values.priorityClassName "toporoute"`,
	// An upgrade with --reuse-values has no default for a value that the earlier chart lacked.
	"FlowSchema": `dig "enabled" true (.Values.flowSchemas | default dict)`,
}

// object is one object's template, and what a switch makes of it. A text is empty where the object is absent.
type object struct {
	id                resid.ResId
	text              string
	value, switchedTo string
}

func main() {
	objects, err := collect()
	if err == nil {
		err = write(objects)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "chart:", err)
		os.Exit(1)
	}
}

func collect() ([]*object, error) {
	objects, err := templatesOf("config/default")
	if err != nil {
		return nil, err
	}
	for _, s := range switches {
		variants, err := templatesOf(s.overlay)
		if err != nil {
			return nil, err
		}
		for _, o := range objects {
			switch text := textOf(variants, o.id); {
			case text == o.text:
			case o.value != "":
				return nil, fmt.Errorf("both %s and %s change %s, and one template cannot show that", o.value, s.value, o.id)
			default:
				o.value, o.switchedTo = s.value, text
			}
		}
		for _, variant := range variants {
			if textOf(objects, variant.id) == "" {
				objects = append(objects, &object{id: variant.id, value: s.value, switchedTo: variant.text})
			}
		}
	}
	return objects, nil
}

func templatesOf(dir string) ([]*object, error) {
	built, err := overlay.Build(dir)
	if err != nil {
		return nil, err
	}
	var objects []*object
	for _, r := range built.Resources() {
		if r.GetKind() == "Namespace" { // Helm keeps its release there, so it must exist beforehand.
			continue
		}
		text, err := template(r)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", r.CurId(), err)
		}
		objects = append(objects, &object{id: r.CurId(), text: text})
	}
	return objects, nil
}

func textOf(objects []*object, id resid.ResId) string {
	for _, o := range objects {
		if o.id == id {
			return o.text
		}
	}
	return ""
}

// write makes one file for each kind. The Deployment becomes a named template, which deployment.yaml sets the values on.
func write(objects []*object) error {
	files := map[string]string{}
	for _, o := range objects {
		text := when(cmp.Or(optional[o.id.Kind+"/"+o.id.Name], optional[o.id.Kind]), o.either())
		if o.id.Kind == "Deployment" {
			files["_deployment.tpl"] = "{{- define \"toporoute.baseDeployment\" }}\n" + text + "{{- end }}\n"
		} else {
			files[strings.ToLower(o.id.Kind)+".yaml"] += text
		}
	}
	if err := os.RemoveAll(out); err != nil {
		return err
	}
	if err := os.MkdirAll(out, 0o755); err != nil {
		return err
	}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(out, name), []byte(header+text), 0o644); err != nil {
			return err
		}
	}
	return nil
}

func (o *object) either() string {
	switch {
	case o.value == "":
		return o.text
	case o.text == "":
		return when(o.value, o.switchedTo)
	case o.switchedTo == "":
		return when("not "+o.value, o.text)
	}
	return when(o.value, o.switchedTo+"{{- else }}\n"+o.text)
}

func when(condition, text string) string {
	if condition == "" {
		return text
	}
	return "{{- if " + condition + " }}\n" + text + "{{- end }}\n"
}
