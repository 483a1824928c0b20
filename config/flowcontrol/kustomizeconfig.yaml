# Has a kustomization's `namespace:` move the subjects too.
namespace:
- kind: FlowSchema
  path: spec/rules/subjects/serviceAccount/namespace
