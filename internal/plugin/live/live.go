// Package live connects to a cluster, and reads its objects a page at a time.
package live

import (
	"context"
	"fmt"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/version"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/features"
	"toporoute.io/toporoute/internal/plugin/progress"
)

// The resources of our API.
var (
	PolicyResource        = v1alpha1.GroupVersion.WithResource("topologyroutingpolicies")
	ClusterPolicyResource = v1alpha1.GroupVersion.WithResource("clustertopologyroutingpolicies")
	DrainResource         = v1alpha1.GroupVersion.WithResource("trafficdrains")
	ProfileResource       = v1alpha1.GroupVersion.WithResource("trafficprofiles")
)

// ManagerName is the name of the operator's Deployment, and of the binding that lets it write.
const ManagerName = "toporoute-manager"

// PlacementName is the name of the placement component's role binding, admission policy and that policy's binding.
const PlacementName = "toporoute-placement"

// Client is a connection to a cluster.
type Client struct {
	*kubernetes.Clientset
	Config   *rest.Config
	Dynamic  dynamic.Interface
	Progress *progress.Indicator
}

// New sends no request yet.
func New(config *rest.Config) (*Client, error) {
	config = rest.CopyConfig(config)
	config.QPS = -1 // No rate limit: at most three requests are under way.
	c := &Client{Config: config}
	var err error
	if c.Clientset, err = kubernetes.NewForConfig(config); err != nil {
		return nil, err
	}
	c.Dynamic, err = dynamic.NewForConfig(config)
	return c, err
}

// Version returns the API server's version.
func (c *Client) Version(ctx context.Context) (*version.Version, error) {
	c.Progress.Step("") // The first request may make a credential plugin ask the user something.
	return features.Version(ctx, c)
}

// Serves is false only if the API server says that it has no such resource. With an error, it is true.
func (c *Client) Serves(ctx context.Context, resource schema.GroupVersionResource) (bool, error) {
	served, err := c.ServerResourcesForGroupVersionWithContext(ctx, resource.GroupVersion().String())
	if apierrors.IsNotFound(err) {
		return false, nil
	} else if err != nil {
		return true, fmt.Errorf("asking whether %s is served: %w", resource.GroupVersion(), err)
	}
	return slices.ContainsFunc(served.APIResources, func(r metav1.APIResource) bool { return r.Name == resource.Resource }), nil
}

// MayServe is for a caller that goes on to read the resource, and so meets any error itself.
func (c *Client) MayServe(ctx context.Context, resource schema.GroupVersionResource) bool {
	served, _ := c.Serves(ctx, resource)
	return served
}
