package main

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"toporoute.io/toporoute/test/build"
)

// syncSlices keeps one slice in step with the Service's pods and labels, for binaries with
// no controller manager. Unlike the real controller, it writes no hints for trafficDistribution.
func (d *demo) syncSlices(ctx context.Context) {
	for ; ctx.Err() == nil && d.cluster.APIServer.Running(); time.Sleep(200 * time.Millisecond) {
		_ = d.syncSlice(ctx) // the next round tries again, and showRoutes reports it if none succeeds
	}
}

func (d *demo) syncSlice(ctx context.Context) error {
	wanted, err := d.wantedSlice(ctx)
	if err != nil {
		return err
	}
	var stored discoveryv1.EndpointSlice
	switch err := d.cluster.Client.Get(ctx, client.ObjectKeyFromObject(wanted), &stored); {
	case apierrors.IsNotFound(err):
		return d.cluster.Client.Create(ctx, wanted)
	case err != nil:
		return err
	}
	sameAddress := func(a, b discoveryv1.Endpoint) bool { return slices.Equal(a.Addresses, b.Addresses) }
	if maps.Equal(stored.Labels, wanted.Labels) && slices.EqualFunc(stored.Endpoints, wanted.Endpoints, sameAddress) {
		return nil
	}
	stored.Labels, stored.Endpoints = wanted.Labels, wanted.Endpoints
	return d.cluster.Client.Update(ctx, &stored)
}

func (d *demo) wantedSlice(ctx context.Context) (*discoveryv1.EndpointSlice, error) {
	source := build.Service(namespace, service).Obj()
	pods, err := d.cluster.Pods(ctx, namespace, service)
	if err := cmp.Or(err, d.cluster.Refresh(ctx, source)); err != nil {
		return nil, err
	}
	slice := build.Slice(namespace, service+"-demo", service).ManagedBy(build.BuiltInController)
	for key, value := range source.Labels {
		slice.Label(key, value)
	}
	for _, pod := range pods {
		var node corev1.Node
		if pod.Status.PodIP != "" && d.cluster.Client.Get(ctx, client.ObjectKey{Name: pod.Spec.NodeName}, &node) == nil {
			slice.Endpoints(build.Endpoint(pod.Status.PodIP).On(&node).Pod(namespace, pod.Name))
		}
	}
	return slice.Obj(), nil
}
