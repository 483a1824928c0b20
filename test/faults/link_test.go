package faults_test

import (
	"bytes"
	"context"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"slices"
	"sync"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/util/sets"
	apirequest "k8s.io/apiserver/pkg/endpoints/request"
	"k8s.io/client-go/rest"

	"toporoute.io/toporoute/test/cluster"
	"toporoute.io/toporoute/test/suite"
)

// link is a proxy between one client and the API server. It records the client's calls, and injects faults.
type link struct {
	address           string
	certFile, keyFile string
	upstream          http.Handler
	server            *http.Server

	mu     sync.Mutex
	faults []*fault
	calls  []*call
}

// newLink returns a link that lasts as long as the spec.
func newLink(ctx context.Context, c *cluster.Cluster) *link {
	GinkgoHelper()
	target := suite.Must(url.Parse(c.Config.Host))
	transport := suite.Must(rest.TransportFor(rest.AnonymousClientConfig(c.Config))) // The caller's own token passes through.
	l := &link{address: suite.Must(cluster.FreeAddress(ctx)), upstream: &httputil.ReverseProxy{
		Rewrite: func(r *httputil.ProxyRequest) { r.SetURL(target) }, Transport: transport, FlushInterval: -1, ErrorLog: silent,
	}}
	l.certFile, l.keyFile = c.ServingCertificate()
	l.connect(ctx)
	DeferCleanup(l.cut)
	return l
}

var silent = log.New(io.Discard, "", 0)

// connect undoes cut.
func (l *link) connect(ctx context.Context) {
	GinkgoHelper()
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", l.address)
	Expect(err).NotTo(HaveOccurred())
	server := &http.Server{Handler: l, ErrorLog: silent}
	l.server = server
	go func() { _ = server.ServeTLS(listener, l.certFile, l.keyFile) }()
}

// cut closes every connection, and refuses new ones.
func (l *link) cut() { _ = l.server.Close() }

// seen lists the calls so far that pass every filter.
func (l *link) seen(filters ...filter) []*call {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(l.calls), func(c *call) bool { return !all(filters...)(c) })
}

var requestParser = apirequest.RequestInfoFactory{APIPrefixes: sets.NewString("api", "apis"), GrouplessAPIPrefixes: sets.NewString("api")}

func (l *link) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	info, _ := requestParser.NewRequestInfo(r) // It is never nil.
	body, _ := io.ReadAll(r.Body)
	r.Body = io.NopCloser(bytes.NewReader(body))
	c := &call{
		verb: info.Verb, resource: info.Resource, namespace: info.Namespace, name: info.Name,
		body: body, dryRun: r.URL.Query().Has("dryRun"), at: time.Now(),
	}
	l.mu.Lock()
	l.calls = append(l.calls, c)
	l.mu.Unlock()

	w = &answer{ResponseWriter: w, ctx: r.Context(), link: l, call: c}
	if f := l.faultFor(c, func(f *fault) bool { return f.serve != nil }); f != nil {
		f.serve(f, w, r, l.upstream)
	} else {
		l.upstream.ServeHTTP(w, r)
	}
}

// answer passes a response on, notes its status, and holds it back while a lag applies.
type answer struct {
	http.ResponseWriter
	ctx  context.Context
	link *link
	call *call
}

func (a *answer) Unwrap() http.ResponseWriter { return a.ResponseWriter }

func (a *answer) WriteHeader(code int) {
	a.call.code.Store(int32(code))
	a.ResponseWriter.WriteHeader(code)
}

func (a *answer) Write(data []byte) (int, error) {
	if f := a.link.faultFor(a.call, func(f *fault) bool { return f.serve == nil }); f != nil {
		f.wait(a.ctx)
	}
	if a.call.verb == "watch" && bytes.Contains(data, []byte("too old")) && bytes.Contains(data, []byte("Expired")) {
		a.call.code.Store(http.StatusGone)
	}
	return a.ResponseWriter.Write(data)
}
