package upgrade_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"slices"
	"time"

	. "github.com/onsi/gomega"
	"go.yaml.in/yaml/v3"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"

	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/cluster"
	"toporoute.io/toporoute/test/suite"
)

const (
	// namespace has what every release knows, and fleet the Services of cluster policies, domains, profiles and drains.
	namespace = "shop"
	fleet     = "fleet"
)

// createNamespaces gives them the labels that cluster policies select, and that the changelog asks for.
func createNamespaces(ctx context.Context, c *cluster.Cluster) {
	for name, labels := range map[string]map[string]string{namespace: {"toporoute.io/count-callers": "true"}, fleet: {"governed": "true"}} {
		object := build.Namespace(name)
		object.Labels = labels
		Expect(c.Create(ctx, object)).To(Succeed())
	}
}

// kind is a kind of recorded object, with its file and the prefix of its keys in etcd.
type kind struct{ apiVersion, name, file, etcdPrefix string }

var (
	nodeKind    = kind{"v1", "Node", "nodes.yaml", "/registry/minions"}
	podKind     = kind{"v1", "Pod", "pods.yaml", "/registry/pods"}
	serviceKind = kind{"v1", "Service", "services.yaml", "/registry/services/specs"}
	sliceKind   = kind{"discovery.k8s.io/v1", "EndpointSlice", "slices.yaml", "/registry/endpointslices"}
	policyKind  = ourKind("TopologyRoutingPolicy", "topologyroutingpolicies", "policies.yaml")

	clusterPolicyKind = ourKind("ClusterTopologyRoutingPolicy", "clustertopologyroutingpolicies", "cluster-policies.yaml")
	profileKind       = ourKind("TrafficProfile", "trafficprofiles", "profiles.yaml")
	drainKind         = ourKind("TrafficDrain", "trafficdrains", "drains.yaml")

	ourKinds = []kind{policyKind, clusterPolicyKind, profileKind, drainKind}
	kinds    = append([]kind{nodeKind, podKind, serviceKind, sliceKind}, ourKinds...)
)

func ourKind(name, resource, file string) kind {
	return kind{"toporoute.io/v1alpha1", name, file, "/registry/toporoute.io/" + resource}
}

// snapshot is a cluster's objects. They are untyped, so that no field is lost to this checkout's Go types.
type snapshot map[kind][]unstructured.Unstructured

func list(ctx context.Context, c *cluster.Cluster, k kind) []unstructured.Unstructured {
	all := unstructured.UnstructuredList{Object: map[string]any{"apiVersion": k.apiVersion, "kind": k.name + "List"}}
	Expect(c.Client.List(ctx, &all)).To(Succeed())
	return in(all.Items, "", namespace, fleet)
}

func in(objects []unstructured.Unstructured, namespaces ...string) []unstructured.Unstructured {
	return slices.DeleteFunc(slices.Clone(objects), func(o unstructured.Unstructured) bool { return !slices.Contains(namespaces, o.GetNamespace()) })
}

func takeSnapshot(ctx context.Context, c *cluster.Cluster) snapshot {
	s := snapshot{}
	for _, k := range kinds {
		s[k] = list(ctx, c, k)
	}
	return s
}

func typed[T any](objects []unstructured.Unstructured) []*T {
	all := make([]*T, len(objects))
	for i, object := range objects {
		all[i] = new(T)
		Expect(runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, all[i])).To(Succeed())
	}
	return all
}

// versions lists each object with its UID and resourceVersion, of which any stored write changes one.
func (s snapshot) versions() []string {
	var lines []string
	for _, k := range kinds {
		for _, object := range s[k] {
			lines = append(lines, line(k.name, object.GetName(), object.GetUID(), object.GetResourceVersion()))
		}
	}
	return lines
}

func (r release) save(s snapshot) {
	for k, objects := range s {
		var text bytes.Buffer
		encoder := yaml.NewEncoder(&text)
		encoder.SetIndent(2)
		for _, object := range objects {
			object.SetResourceVersion("")
			if k == nodeKind || k == podKind {
				object.SetManagedFields(nil) // On the other kinds, they tell the manager what is its own.
			}
			var document yaml.Node
			Expect(document.Encode(object.Object)).To(Succeed())
			putItemsOnOneLine(&document)
			Expect(encoder.Encode(&document)).To(Succeed())
		}
		Expect(encoder.Close()).To(Succeed())
		write(r.path("objects", k.file), text.String())
	}
}

func putItemsOnOneLine(node *yaml.Node) {
	for _, child := range node.Content {
		if node.Kind == yaml.SequenceNode && child.Kind == yaml.MappingNode {
			child.Style = yaml.FlowStyle
		}
		putItemsOnOneLine(child)
	}
}

func write(file, text string) {
	Expect(os.MkdirAll(filepath.Dir(file), 0o750)).To(Succeed())
	Expect(os.WriteFile(file, []byte(text), 0o600)).To(Succeed())
}

func (r release) load() snapshot {
	s := snapshot{}
	for _, k := range kinds {
		text, err := os.ReadFile(r.path("objects", k.file))
		if errors.Is(err, fs.ErrNotExist) && slices.Contains(r.changes().lacks, k) {
			continue
		}
		for document := range bytes.SplitSeq(suite.Must(text, err), []byte("\n---\n")) {
			var object unstructured.Unstructured
			Expect(utilyaml.Unmarshal(document, &object.Object)).To(Succeed())
			// The manager warns about a Service that is newer than itself, and this clock may be behind the recorder's.
			if past := time.Now().Add(-time.Minute); k == serviceKind && object.GetCreationTimestamp().After(past) {
				object.SetCreationTimestamp(metav1.NewTime(past))
			}
			s[k] = append(s[k], object)
		}
	}
	return s
}

// restore puts the objects straight into the cluster's etcd, as restoring a backup does. A create would replace their
// UIDs, generations, creation times and managedFields, all of which the manager reads.
func restore(ctx context.Context, c *cluster.Cluster, s snapshot) {
	for _, k := range kinds {
		for _, object := range s[k] {
			put := suite.Must(json.Marshal(map[string][]byte{
				"key":   []byte(path.Join(k.etcdPrefix, object.GetNamespace(), object.GetName())),
				"value": suite.Must(object.MarshalJSON()),
			}))
			request := suite.Must(http.NewRequestWithContext(ctx, http.MethodPost, c.EtcdURL+"/v3/kv/put", bytes.NewReader(put)))
			response, err := http.DefaultClient.Do(request)
			Expect(err).NotTo(HaveOccurred())
			Expect(response).To(HaveHTTPStatus(http.StatusOK))
			Expect(response.Body.Close()).To(Succeed())
		}
		Eventually(list).WithArguments(ctx, c, k).Should(HaveLen(len(s[k])))
	}
	// The API server stores any update of an object that is not in its own encoding. This one converts the slices,
	// so that a later update which changes nothing stores nothing.
	for _, slice := range list(ctx, c, sliceKind) {
		Expect(c.Client.Update(ctx, &slice)).To(Succeed())
	}
}
