package manager

import (
	"runtime"
	"runtime/metrics"
	"testing"

	. "github.com/onsi/gomega"
)

func TestTheCollectorFollowsTheLiveHeap(t *testing.T) {
	g := NewWithT(t)
	percent := func() uint64 {
		runtime.GC()
		setting := []metrics.Sample{{Name: "/gc/gogc:percent"}}
		metrics.Read(setting)
		return setting[0].Value.Uint64()
	}
	paceCollector(0)
	cache := make([]byte, 200<<20)
	g.Eventually(percent).Should(BeEquivalentTo(leastGCPercent))
	runtime.KeepAlive(cache)
	g.Eventually(percent).Should(And(BeNumerically(">", 100), BeNumerically("<=", mostGCPercent)))
}
