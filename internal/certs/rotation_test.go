package certs

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"math/rand/v2"
	"testing"
	"time"
)

const host = "toporoute-webhook.toporoute-system.svc"

var defaults = Lifetimes{CA: 365 * 24 * time.Hour, Leaf: 24 * time.Hour}

// world is the Secret and the caBundle, and the time.
type world struct {
	t      *testing.T
	now    time.Time
	secret map[string][]byte
	bundle []byte
}

func newWorld(t *testing.T) *world {
	return &world{t: t, now: time.Date(2030, time.January, 1, 0, 0, 0, 0, time.UTC)}
}

// pass is one pass of a replica's Keeper.
func (w *world) pass(r *rotation) {
	w.t.Helper()
	stored, _ := decodeAuthority(w.secret)
	wanted, err := r.next(stored, w.bundle, w.now)
	if err == nil {
		w.secret, err = wanted.encode()
	}
	if err == nil {
		w.bundle = wanted.bundle()
		r.observe(wanted, w.now)
		err = r.advance(w.now)
	}
	if err != nil {
		w.t.Fatal(err)
	}
}

func verify(r *rotation, bundle []byte, now time.Time) error {
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(bundle)
	_, err := r.leaf.Leaf.Verify(x509.VerifyOptions{Roots: roots, DNSName: r.host, CurrentTime: now})
	return err
}

func TestReadyReplicasAreAlwaysTrustedByAnAPIServerThatLags(t *testing.T) {
	const lag = 4 // seconds, against a settling time of 10
	lifetimes := Lifetimes{CA: 200 * time.Second, Leaf: 30 * time.Second}
	random, w := rand.New(rand.NewPCG(1, 2)), newWorld(t)
	replicas := []*rotation{{host: host, lifetimes: lifetimes}, {host: host, lifetimes: lifetimes}}
	var bundles [][]byte
	issuers := map[string]bool{}
	for second := range 1000 {
		w.now = w.now.Add(time.Second)
		switch event := random.IntN(300); {
		case second > lag && event < 1:
			w.secret = nil
		case second > lag && event < 20:
			replicas[1] = &rotation{host: host, lifetimes: lifetimes}
		}
		for _, i := range random.Perm(len(replicas)) {
			w.pass(replicas[i])
		}
		bundles = append(bundles, w.bundle)
		for i, r := range replicas {
			if !r.trusted {
				continue
			}
			issuers[r.leaf.Leaf.Issuer.CommonName] = true
			for _, bundle := range [][]byte{w.bundle, bundles[max(0, second-lag)]} {
				if err := verify(r, bundle, w.now); err != nil {
					t.Fatalf("replica %d at second %d: %v", i, second, err)
				}
			}
		}
	}
	if len(issuers) < 7 {
		t.Errorf("only %d CAs signed in five lifetimes", len(issuers))
	}
}

func TestAReplicaThatWasAwayForLongServesAValidLeafAtOnce(t *testing.T) {
	for _, away := range []time.Duration{defaults.Leaf, defaults.CA * 3 / 4, 2 * defaults.CA} {
		w, r := newWorld(t), &rotation{host: "192.0.2.1", lifetimes: defaults}
		w.pass(r)
		w.now = w.now.Add(away + time.Second)
		w.pass(r)
		if err := verify(r, w.bundle, w.now); err != nil {
			t.Errorf("after %s: %v", away, err)
		}
	}
}

func TestTheOldCAIsWithdrawnTenMinutesAfterTheSecretIsDeleted(t *testing.T) {
	w, r := newWorld(t), &rotation{host: host, lifetimes: defaults}
	w.pass(r)
	old := *r
	w.secret = nil
	for minute := range 12 {
		w.pass(r)
		if trusted := verify(&old, w.bundle, w.now) == nil; trusted != (minute < 10) {
			t.Errorf("at minute %d, trusted is %t", minute, trusted)
		}
		w.now = w.now.Add(time.Minute)
	}
}

func TestTheBundleStaysSmallAndKeepsTheSignerHoweverOftenTheSecretIsDeleted(t *testing.T) {
	w, r := newWorld(t), &rotation{host: host, lifetimes: defaults}
	w.pass(r)
	first := r.leaf
	for range 20 {
		w.secret = nil
		w.pass(r)
	}
	if size := len(decodeCertificates(w.bundle)); size != maxPrevious+1 || r.leaf != first || verify(r, w.bundle, w.now) != nil {
		t.Errorf("the bundle has %d CAs, or lost the one in use", size)
	}
}

func TestAShorterLifetimeAppliesToTheStoredCA(t *testing.T) {
	w := newWorld(t)
	w.pass(&rotation{host: host, lifetimes: defaults})
	w.now = w.now.Add(time.Hour)
	w.pass(&rotation{host: host, lifetimes: Lifetimes{CA: time.Hour, Leaf: time.Minute}})
	if ca := decodeCertificates(w.bundle)[0]; !start(ca).Equal(w.now) {
		t.Errorf("the new CA's life begins at %s, want %s", start(ca), w.now)
	}
	if size := len(decodeCertificates(w.bundle)); size != 2 {
		t.Errorf("the bundle has %d CAs, want the old and the new", size)
	}
}

func TestAScrapersCopyLastsThroughTheNextRotation(t *testing.T) {
	const day = 24 * time.Hour
	w, r := newWorld(t), &rotation{host: MetricsName, lifetimes: defaults}
	var copies [][]byte
	issuers := map[string]bool{}
	for today := range 1000 {
		w.pass(r)
		copies, issuers[r.leaf.Leaf.Issuer.CommonName] = append(copies, w.secret[keyCertificate]), true
		for _, age := range []int{0, 240} {
			if err := verify(r, copies[max(0, today-age)], w.now); err != nil {
				t.Fatalf("on day %d, with a copy of %d days: %v", today, age, err)
			}
		}
		w.now = w.now.Add(day)
	}
	if len(issuers) != 5 || verify(r, copies[0], w.now) == nil {
		t.Errorf("%d CAs signed, want 5, of which the first copy lacks the last", len(issuers))
	}
}

func TestTheSecretOfAnEarlierReleaseKeepsItsCAsAndGainsTheNext(t *testing.T) {
	w, r := newWorld(t), &rotation{host: host, lifetimes: defaults}
	w.pass(r)
	w.secret = nil
	w.pass(r) // Now there is a previous CA too.
	bundle, key, ca := w.bundle, w.secret[keyPrivateKey], decodeCertificates(w.secret[keyCertificate])[0]
	w.secret = map[string][]byte{keyCertificate: encodeCertificates(ca), keyPrivateKey: key, keyPrevious: w.secret[keyPrevious]}

	w.pass(&rotation{host: host, lifetimes: defaults})
	pair, err := tls.X509KeyPair(w.secret[keyCertificate], w.secret[keyPrivateKey]) // as that release reads it
	if err != nil || !pair.Leaf.Equal(ca) || !bytes.Equal(w.bundle, bundle) {
		t.Errorf("the CA or the caBundle changed: %v", err)
	}
	if len(pair.Certificate) != 3 {
		t.Errorf("scrapers trust %d CAs, want the previous, the current and the next", len(pair.Certificate))
	}
}

func TestACorruptSecretIsRecognised(t *testing.T) {
	one, other, r := newWorld(t), newWorld(t), &rotation{host: host, lifetimes: defaults}
	one.pass(r)
	other.pass(&rotation{host: host, lifetimes: defaults})
	leaf, err := (&authority{ca: *r.leaf, next: r.leaf}).encode()
	if err != nil {
		t.Fatal(err)
	}
	for name, data := range map[string]map[string][]byte{
		"empty":       nil,
		"no key":      {keyCertificate: one.secret[keyCertificate]},
		"truncated":   {keyCertificate: one.secret[keyCertificate][:100], keyPrivateKey: one.secret[keyPrivateKey]},
		"another key": {keyCertificate: one.secret[keyCertificate], keyPrivateKey: other.secret[keyPrivateKey]},
		"not a CA":    leaf,
	} {
		if _, err := decodeAuthority(data); err == nil {
			t.Errorf("%s: accepted", name)
		}
	}
}
