package store

import (
	"cmp"
	"errors"
	"sync"
	"sync/atomic"

	"k8s.io/apimachinery/pkg/types"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/policy"
)

var errNoClusterPolicyCRD = errors.New("the " + v1alpha1.ClusterPolicyKind + " CRD is not installed, so only namespaced policies and annotations apply until it is")

// compiled is one namespace's policies, or the cluster's.
type compiled struct {
	// mu is held while the set is built, so that one namespace's many policies hold up no other's look-ups.
	mu  sync.Mutex
	set *policy.Set
	// from is the cache that set follows. A new list is another, and must show all at once.
	from *objects
	// size is how many set has.
	size atomic.Int64
	// changed has the policies that have since, by name, and nil for one that is gone. The Store's setsMu guards it.
	changed map[string]policy.Object
}

func (s *Store) watchPolicies(api client.WithWatch) {
	byNamespace := toolscache.Indexers{toolscache.NamespaceIndex: toolscache.MetaNamespaceIndexFunc}
	s.policies = newKind(apiResource{
		api: api, newList: func() client.ObjectList { return &v1alpha1.TopologyRoutingPolicyList{} }, plural: "TopologyRoutingPolicies", required: true,
	}, byNamespace, noteInvalid(s, func(before, after *v1alpha1.TopologyRoutingPolicy) { s.policyChanged(orNil(before), orNil(after)) }), nil)
	s.clusterPolicies = newKind(apiResource{
		api: api, newList: func() client.ObjectList { return &v1alpha1.ClusterTopologyRoutingPolicyList{} },
		plural: "ClusterTopologyRoutingPolicies", missing: errNoClusterPolicyCRD,
	}, byNamespace, noteInvalid(s, func(before, after *v1alpha1.ClusterTopologyRoutingPolicy) {
		s.policyChanged(orNil(before), orNil(after))
	}),
		func() { s.ScopeEvents.Publish(nil, &struct{}{}) })
	s.PolicyEvents.synced, s.PolicyEvents.existing = s.Synced, s.policyKeys
}

// Policy returns nil if there is none. A key with no namespace is a cluster policy's.
func (s *Store) Policy(key types.NamespacedName) policy.Object {
	if key.Namespace != "" {
		return orNil(s.policies.get(key))
	}
	return orNil(s.clusterPolicies.get(key))
}

// orNil keeps a nil pointer out of the interface.
func orNil[O interface {
	comparable
	policy.Object
}](object O) policy.Object {
	if object == *new(O) {
		return nil
	}
	return object
}

func (s *Store) policyKeys() (keys []*types.NamespacedName) {
	for _, object := range s.policies.all() {
		keys = append(keys, new(client.ObjectKeyFromObject(object)))
	}
	for _, object := range s.clusterPolicies.all() {
		keys = append(keys, new(client.ObjectKeyFromObject(object)))
	}
	return keys
}

// Policies implements routing.Cluster.
func (s *Store) Policies(namespace string) *policy.Set {
	if namespace == "" {
		return nil
	}
	return setOf(s, s.policies, namespace)
}

// ClusterPolicies implements routing.Cluster.
func (s *Store) ClusterPolicies() (*policy.Set, error) {
	err := s.clusterPolicies.err()
	set := setOf(s, s.clusterPolicies, "")
	// The kind may have failed in between, and its empty cache must not pass for no policy.
	if err = cmp.Or(err, s.clusterPolicies.err()); errors.Is(err, errNoClusterPolicyCRD) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return set, nil
}

// setOf compiles a namespace's policies when they are first asked for after a change.
func setOf[T policy.Object](s *Store, k *kind[T], namespace string) *policy.Set {
	s.setsMu.Lock()
	c := s.sets[namespace]
	if c == nil && len(k.by(toolscache.NamespaceIndex, namespace)) > 0 {
		c = &compiled{}
		s.sets[namespace] = c
	}
	s.setsMu.Unlock()
	if c == nil {
		return nil
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	s.setsMu.Lock()
	changed := c.changed
	c.changed = nil
	s.setsMu.Unlock()
	if cache := k.cache(); c.set == nil || c.from != cache {
		c.set, c.from = policy.NewSet(k.by(toolscache.NamespaceIndex, namespace)), cache
	} else if changed != nil {
		c.set = c.set.With(changed)
	}
	c.size.Store(int64(c.set.Len()))
	return c.set
}

// ReadsClusterPolicies is false while their CRD or the permission is missing.
func (s *Store) ReadsClusterPolicies() bool { return s.clusterPolicies.err() == nil }

// policyChanged marks the compiled policies as stale before it tells of the change.
func (s *Store) policyChanged(before, after policy.Object) {
	key := client.ObjectKeyFromObject(cmp.Or(before, after))
	if !sameSpec(before, after) {
		s.setsMu.Lock()
		if c := s.sets[key.Namespace]; c != nil {
			if c.changed == nil {
				c.changed = map[string]policy.Object{}
			}
			// Once as many have changed as it has, little of it is of use. And the namespace may be gone, and never be asked for again.
			if c.changed[key.Name] = after; int64(len(c.changed)) >= c.size.Load() {
				delete(s.sets, key.Namespace)
			}
		}
		s.setsMu.Unlock()
		was, is := inForce(before), inForce(after)
		s.noteNeeds(key, is)
		s.notePlacing(key, is)
		s.SpecEvents.Publish(was, is)
	}
	s.PolicyEvents.Publish(nil, &key)
}

// sameSpec reports whether two versions of a policy govern the same Services in the same way.
func sameSpec(a, b policy.Object) bool {
	return a != nil && b != nil && policy.StoredRevision(a) == policy.StoredRevision(b) && a.GetDeletionTimestamp().Equal(b.GetDeletionTimestamp())
}

// inForce returns nil for a policy that is gone or is being deleted.
func inForce(object policy.Object) *policy.Policy {
	if object == nil || object.GetDeletionTimestamp() != nil {
		return nil
	}
	return policy.Compile(object)
}
