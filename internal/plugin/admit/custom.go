// Package admit does to objects from files what the API server would do before storing them.
package admit

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/listtype"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/objectmeta"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	metavalidation "k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	"sigs.k8s.io/yaml"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/config/crd"
	"toporoute.io/toporoute/internal/plugin/view"
)

// validator is a CRD's schema, compiled by the API server's own code.
type validator struct {
	structure *schema.Structural
	values    validation.SchemaValidator
	cel       *cel.Validator
	// dropsStatus means that status is a subresource, which a create cannot set.
	dropsStatus bool
	namespaced  bool
}

func compile(text []byte) (*validator, error) {
	var definition apiextensionsv1.CustomResourceDefinition
	if err := yaml.Unmarshal(text, &definition); err != nil {
		return nil, err
	}
	version := definition.Spec.Versions[0]
	var props apiextensions.JSONSchemaProps
	err := apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(version.Schema.OpenAPIV3Schema, &props, nil)
	if err != nil {
		return nil, err
	}
	v := &validator{dropsStatus: version.Subresources != nil && version.Subresources.Status != nil, namespaced: definition.Spec.Scope == apiextensionsv1.NamespaceScoped}
	if v.structure, err = schema.NewStructural(&props); err != nil {
		return nil, err
	}
	v.cel = cel.NewValidator(v.structure, true, celconfig.PerCallLimit)
	v.values, _, err = validation.NewSchemaValidator(&props)
	return v, err
}

func once(text []byte) func() (*validator, error) {
	return sync.OnceValues(func() (*validator, error) { return compile(text) })
}

var validators = map[string]func() (*validator, error){
	v1alpha1.PolicyKind: once(crd.Policies), v1alpha1.ClusterPolicyKind: once(crd.ClusterPolicies),
	v1alpha1.DrainKind: once(crd.Drains), v1alpha1.ProfileKind: once(crd.Profiles),
}

// Custom defaults and validates an object of one of our kinds, as a create with strict field validation would. It changes its argument.
// namespace is for one that names none. As the API server does, it drops a namespace that kustomize gave to a kind with none.
// tooLarge, if set, is why it cannot be validated.
//
// An object with a UID was stored. Its status is not judged, since a newer operator may have written it. If its spec
// cannot be decoded, or is too large to validate, it is taken as the operator takes it, so that it fails no one else's plan.
func Custom(ctx context.Context, object *unstructured.Unstructured, namespace string, tooLarge error) (v1alpha1.Object, error) {
	if tooLarge != nil && object.GetUID() == "" {
		return nil, tooLarge
	}
	v, err := validators[object.GetKind()]()
	if err != nil {
		return nil, fmt.Errorf("compiling the built-in CRD: %w", err)
	}
	if !v.namespaced {
		namespace = ""
	}
	if stored, err := decode(object); err == nil && stored.GetUID() != "" && (tooLarge != nil || stored.GetUnreadable().Spec != "") {
		if stored.GetNamespace() == "" || !v.namespaced {
			stored.SetNamespace(namespace)
		}
		return stored, nil
	}
	if tooLarge != nil {
		return nil, tooLarge
	}
	storedStatus, hasStatus := object.Object["status"].(map[string]any)
	meta, err := v.prune(object)
	if err != nil {
		return nil, err
	}
	defaulting.Default(object.Object, v.structure)
	if v.dropsStatus {
		delete(object.Object, "status")
	}
	if meta.Namespace == "" || !v.namespaced {
		meta.Namespace = namespace
	}
	if meta.Name == "" && meta.GenerateName != "" {
		meta.Name = fmt.Sprintf("%.58sxxxxx", meta.GenerateName)
	}
	written := meta.ManagedFields
	meta.ManagedFields = nil
	if err := objectmeta.SetObjectMeta(object.Object, meta); err != nil {
		return nil, err
	}
	if errs := v.validate(ctx, object, meta); len(errs) > 0 {
		return nil, joinFieldErrors(errs)
	}
	if hasStatus && meta.UID != "" {
		object.Object["status"] = storedStatus
	}
	admitted, err := decode(object)
	if err == nil && admitted.GetUnreadable().Spec != "" {
		err = errors.New(admitted.GetUnreadable().Spec)
	}
	keepChangeTime(admitted, written)
	return admitted, err
}

// keepChangeTime gives a profile back the entries that tell when it last changed. kubectl leaves them out unless asked, and its age must not pass for that.
func keepChangeTime(object v1alpha1.Object, written []metav1.ManagedFieldsEntry) {
	if profile, is := object.(*v1alpha1.TrafficProfile); is {
		if profile.ManagedFields = written; len(written) == 0 {
			profile.CreationTimestamp = metav1.Time{}
		}
	}
}

func decode(object *unstructured.Unstructured) (v1alpha1.Object, error) {
	into := view.NewObject(object.GetKind())
	return into, runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, into)
}

// prune refuses unknown fields, except those that a newer server may have written into a stored object.
func (v *validator) prune(object *unstructured.Unstructured) (*metav1.ObjectMeta, error) {
	meta, found, unknown, err := objectmeta.GetObjectMetaWithOptions(object.Object, objectmeta.ObjectMetaOptions{ReturnUnknownFieldPaths: true})
	if err != nil {
		return nil, fmt.Errorf("metadata: %w", err)
	}
	if !found {
		meta = &metav1.ObjectMeta{}
	}
	if meta.UID != "" {
		unknown = nil
		delete(object.Object, "status")
	}
	unknown = append(unknown, pruning.PruneWithOptions(object.Object, v.structure, true, schema.UnknownFieldPathOptions{TrackUnknownFieldPaths: true})...)
	defaulting.PruneNonNullableNullsWithoutDefaults(object.Object, v.structure)
	if len(unknown) == 0 {
		return meta, nil
	}
	var problems []string
	for _, path := range unknown {
		problems = append(problems, fmt.Sprintf("unknown field %q%s", path, v.siblingFields(path)))
	}
	return nil, joinProblems(problems)
}

// siblingFields lists the fields that exist beside an unknown one.
func (v *validator) siblingFields(path string) string {
	names, parent := strings.Split(path, "."), v.structure
	for _, name := range names[:len(names)-1] {
		name, _, indexed := strings.Cut(name, "[")
		child := parent.Properties[name]
		if parent = &child; indexed && child.Items != nil {
			parent = child.Items
		}
	}
	if len(parent.Properties) == 0 {
		return ""
	}
	return " (the fields there are " + strings.Join(slices.Sorted(maps.Keys(parent.Properties)), ", ") + ")"
}

func (v *validator) validate(ctx context.Context, object *unstructured.Unstructured, meta *metav1.ObjectMeta) field.ErrorList {
	errs := slices.Concat(
		metavalidation.ValidateObjectMeta(meta, v.namespaced, metavalidation.NameIsDNSSubdomain, field.NewPath("metadata")),
		validation.ValidateCustomResource(nil, object.Object, v.values),
		listtype.ValidateListSetsAndMaps(nil, v.structure, object.Object),
	)
	if slices.ContainsFunc(errs, stopsCEL) {
		return errs
	}
	ruleErrs, _ := v.cel.Validate(ctx, nil, v.structure, object.Object, nil, celconfig.RuntimeCELCostBudget)
	return append(errs, ruleErrs...)
}

// stopsCEL reports whether the API server skips its CEL rules after an error, since they assume the schema's types and bounds.
func stopsCEL(err *field.Error) bool {
	return slices.Contains([]field.ErrorType{
		field.ErrorTypeNotSupported, field.ErrorTypeRequired, field.ErrorTypeTooLong, field.ErrorTypeTooMany, field.ErrorTypeTypeInvalid,
	}, err.Type)
}

func joinFieldErrors(errs field.ErrorList) error {
	problems := make([]string, len(errs))
	for i, err := range errs {
		problems[i] = err.Error()
	}
	slices.Sort(problems)
	return joinProblems(problems)
}

func joinProblems(problems []string) error {
	const maxShown = 10
	if len(problems) == 1 {
		return errors.New(problems[0])
	}
	return fmt.Errorf("%d problems:\n  %s", len(problems), strings.Join(problems[:min(len(problems), maxShown)], "\n  "))
}
