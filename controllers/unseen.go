package controllers

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"toporoute.io/toporoute/internal/store"
)

// cacheTimeout ends the wait for a write that the cache may never show, such as a create that was deleted at once.
// Going on is safe, because every write carries a precondition.
const cacheTimeout = time.Second

// unseenWrites is our writes that the cache may not show yet. Planning from it before then would make them again.
type unseenWrites struct {
	writes   []replaced
	deadline time.Time
}

// replaced is the version of an object that a write did away with. The version is empty for a create.
type replaced struct {
	key       types.NamespacedName
	isService bool
	version   string
}

func (u *unseenWrites) add(object client.Object, version string) {
	_, isService := object.(*corev1.Service)
	u.writes = append(u.writes, replaced{client.ObjectKeyFromObject(object), isService, version})
	u.deadline = time.Now().Add(cacheTimeout)
}

// wait returns how much longer to wait, or zero.
func (u *unseenWrites) wait(cluster *store.Store, now time.Time) time.Duration {
	if now.Before(u.deadline) && slices.ContainsFunc(u.writes, func(w replaced) bool { return w.cachedVersion(cluster) == w.version }) {
		return u.deadline.Sub(now)
	}
	u.writes = nil
	return 0
}

func (w replaced) cachedVersion(cluster *store.Store) string {
	if w.isService {
		if service := cluster.Service(w.key); service != nil {
			return service.ResourceVersion
		}
	} else if slice := cluster.Slice(w.key); slice != nil {
		return slice.ResourceVersion
	}
	return ""
}
