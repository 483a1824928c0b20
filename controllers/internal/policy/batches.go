package policy

import (
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/types"
)

const (
	// batchDelay gathers the reports of a policy's Services into one status write.
	batchDelay = 100 * time.Millisecond
	// delayPerService makes that longer for a large policy. Each count reads all its Services, so at a fixed pace n reports would cost n².
	delayPerService = 250 * time.Microsecond
	longestDelay    = time.Second
)

// batches knows the policies whose reports are gathered for longer than batchDelay. The zero value knows none.
type batches struct {
	mu     sync.Mutex
	delays map[types.NamespacedName]time.Duration
}

func (b *batches) counted(key types.NamespacedName, services int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.delays == nil {
		b.delays = map[types.NamespacedName]time.Duration{}
	}
	if b.delays[key] = min(time.Duration(services)*delayPerService, longestDelay); b.delays[key] <= batchDelay {
		delete(b.delays, key)
	}
}

func (b *batches) delay(key types.NamespacedName) time.Duration {
	b.mu.Lock()
	defer b.mu.Unlock()
	return max(b.delays[key], batchDelay)
}
