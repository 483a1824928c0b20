package integration_test

import (
	"context"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	discoveryv1 "k8s.io/api/discovery/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"toporoute.io/toporoute/internal/patch"
)

var _ = Describe("A patch of someone else's object", func() {
	var read *discoveryv1.EndpointSlice
	hintLast := func(ctx context.Context, zone string) error {
		wanted := read.DeepCopy()
		wanted.Endpoints[1].Hints = &discoveryv1.EndpointHints{ForZones: []discoveryv1.ForZone{{Name: zone}}}
		return patch.Hints(read, wanted).Send(read.ResourceVersion, func(body []byte, dryRun []string) error {
			return c.Client.Patch(ctx, read.DeepCopy(), client.RawPatch(types.JSONPatchType, body), &client.PatchOptions{DryRun: dryRun})
		})
	}

	BeforeEach(func(ctx context.Context) { _, read = cart(ctx, on(a1, 1), on(a2, 2)) })

	It("conflicts if the object has changed, even so that the patch no longer applies", func(ctx context.Context) {
		stored := read.DeepCopy()
		change(ctx, stored, func() { stored.Endpoints = stored.Endpoints[:1] })
		Expect(hintLast(ctx, "a")).To(MatchError(apierrors.IsConflict, "a conflict"))
	})

	It("is refused as invalid if it is, and stores nothing", func(ctx context.Context) {
		Expect(hintLast(ctx, "not a zone")).To(MatchError(apierrors.IsInvalid, "invalid"))
		Expect(hintLast(ctx, "a")).To(Succeed(), "the version is still the one that was read")
	})
})
