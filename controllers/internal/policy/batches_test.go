package policy

import (
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/types"
)

func TestALargePolicyGathersReportsForLonger(t *testing.T) {
	var b batches
	key := types.NamespacedName{Name: "fleet"}
	for _, step := range []struct {
		services int
		want     time.Duration
	}{{20, 100 * time.Millisecond}, {2000, 500 * time.Millisecond}, {50_000, time.Second}, {0, 100 * time.Millisecond}} {
		if b.counted(key, step.services); b.delay(key) != step.want {
			t.Errorf("%d Services: got %s, want %s", step.services, b.delay(key), step.want)
		}
	}
	if len(b.delays) > 0 {
		t.Errorf("a policy that is gone is still known: %v", b.delays)
	}
}
