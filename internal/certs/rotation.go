package certs

import (
	"crypto/tls"
	"crypto/x509"
	"time"
)

// Lifetimes says how long self-managed certificates are valid.
type Lifetimes struct {
	// CA is the life of the shared CA, which is replaced after two thirds of it.
	CA time.Duration
	// Leaf is the life of a replica's serving certificate, which is replaced after half of it.
	Leaf time.Duration
}

// The shortest lifetimes that leave time for each step of a rotation.
const (
	MinCALifetime   = 10 * time.Second
	MinLeafLifetime = 4 * time.Second
)

// settle is how long API servers get to learn of a new CA before it signs.
func (l Lifetimes) settle() time.Duration { return min(l.CA/10, 10*time.Second) }

// overlap is how long replicas get to move to a new CA before the old one is withdrawn.
func (l Lifetimes) overlap() time.Duration { return min(l.CA/4, 10*time.Minute) }

// rotation is one replica's part in rotating certificates. It does no I/O, and times each step
// from what this replica saw itself, so replicas need not agree on the time.
type rotation struct {
	host      string
	lifetimes Lifetimes

	// published is what the webhook configurations were last seen to trust, and since is when its CA first was.
	published *authority
	since     time.Time

	signer *tls.Certificate
	leaf   *tls.Certificate
	issued time.Time
	// trusted turns true once API servers have had time to learn of the first signer.
	trusted bool
}

// next returns what the Secret should hold, which is stored itself if nothing is due.
// stored is nil if the Secret is missing or corrupt, and bundles are the caBundles now in force.
func (r *rotation) next(stored *authority, bundles []byte, now time.Time) (*authority, error) {
	switch {
	case stored == nil || due(stored.ca.Leaf, now, r.lifetimes.CA):
		var inUse []*x509.Certificate
		if r.signer != nil {
			inUse = append(inUse, r.signer.Leaf)
		}
		if stored != nil {
			inUse = append(inUse, stored.ca.Leaf)
		}
		ca, err := r.successor(stored, now)
		if err != nil {
			return nil, err
		}
		return newAuthority(ca, now, r.lifetimes.CA, append(inUse, decodeCertificates(bundles)...))
	case stored.next == nil:
		return newAuthority(&stored.ca, now, r.lifetimes.CA, stored.previous)
	case r.overlapEnded(stored, now):
		return &authority{ca: stored.ca, next: stored.next}, nil
	default:
		return stored, nil
	}
}

// successor is the CA that scrapers already trust, if this is its time, or else a new one.
func (r *rotation) successor(stored *authority, now time.Time) (*tls.Certificate, error) {
	if stored != nil && stored.next != nil && !now.Before(start(stored.next.Leaf)) && !due(stored.next.Leaf, now, r.lifetimes.CA) {
		return stored.next, nil
	}
	return newCA(now, r.lifetimes.CA)
}

// due reports whether time alone has made the Secret out of date.
func (r *rotation) due(now time.Time) bool {
	return r.published != nil && (due(r.published.ca.Leaf, now, r.lifetimes.CA) || r.overlapEnded(r.published, now))
}

func (r *rotation) overlapEnded(a *authority, now time.Time) bool {
	return len(a.previous) > 0 && r.isPublished(a) && now.Sub(r.since) >= r.lifetimes.overlap()
}

func (r *rotation) isPublished(a *authority) bool {
	return r.published != nil && r.published.ca.Leaf.Equal(a.ca.Leaf)
}

// observe records that the webhook configurations trust a.
func (r *rotation) observe(a *authority, now time.Time) {
	if !r.isPublished(a) {
		r.since = now
	}
	r.published = a
}

// advance moves to the published CA once that is safe, and renews the leaf when it is due.
func (r *rotation) advance(now time.Time) error {
	if r.published == nil {
		return nil
	}
	settled := now.Sub(r.since) >= r.lifetimes.settle()
	signer := r.signer
	if signer == nil || settled || !r.published.trusts(signer.Leaf) || !now.Before(signer.Leaf.NotAfter) {
		signer = &r.published.ca
	}
	if r.signer == nil || !r.signer.Leaf.Equal(signer.Leaf) || now.Round(0).Sub(r.issued) >= r.lifetimes.Leaf/2 {
		leaf, err := issue(signer, r.host, now, r.lifetimes.Leaf)
		if err != nil {
			return err
		}
		r.signer, r.leaf, r.issued = signer, leaf, now
	}
	// With no older CA, no other replica can be doing better, so there is nothing to wait for.
	r.trusted = r.trusted || settled || len(r.published.previous) == 0
	return nil
}
